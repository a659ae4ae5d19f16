//! Reads codes and names as people type and paste them.

use gpuerr::{Domain, Status};

/// What one word of the command line is.
#[derive(Debug, PartialEq, Eq)]
pub enum Word {
    /// An API, whose codes follow.
    Domain(Domain),
    /// A number that fits 32 bits.
    Code(i32),
    /// Anything that does not start like a number.
    Name(String),
    /// Something like a number, and what is wrong with it.
    BadNumber(String),
}

/// Splits the arguments into words, leaving out the punctuation that gets pasted along.
pub fn words(arguments: &[String]) -> Vec<Word> {
    let is_dash = |c: char| matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ff0d}');
    let text = arguments.join(" ").replace(is_dash, "-");
    let is_separator = |c: char| !(c.is_alphanumeric() || "_-+.,".contains(c));
    let pieces = text.split(is_separator).map(|piece| piece.trim_matches(['.', ',']));
    let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();

    let mut words = Vec::new();
    let mut rest = pieces.as_slice();
    while let [piece, after @ ..] = rest {
        rest = after;
        // A domain's name may have a space in it, as Level Zero's does.
        if let [next, after @ ..] = rest
            && let Ok(domain) = format!("{piece} {next}").parse()
        {
            words.push(Word::Domain(domain));
            rest = after;
        } else if is_grouped_in_thousands(piece) {
            let problem = "could be one number or several: drop the commas, or use spaces";
            words.push(Word::BadNumber(format!("{piece} {problem}")));
        } else {
            words.extend(piece.split(',').filter(|part| !part.is_empty()).map(word));
        }
    }
    words
}

fn is_grouped_in_thousands(text: &str) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches('-').split_once(',').is_some_and(|(first, others)| {
        is_digits(first) && others.split(',').all(|group| group.len() == 3 && is_digits(group))
    })
}

fn word(text: &str) -> Word {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit()) {
        return text.parse().map_or_else(|_| Word::Name(text.to_owned()), Word::Domain);
    }
    match magnitude(unsigned).map(|magnitude| code(text.starts_with('-'), magnitude)) {
        Some(Some(code)) => Word::Code(code),
        Some(None) => {
            Word::BadNumber(format!("{text} does not fit in 32 bits, as every status does"))
        }
        None => Word::BadNumber(format!("{text} is not a whole number in decimal or 0x hex")),
    }
}

/// The value of decimal or hex digits, capped at `u64::MAX`.
///
/// Hex needs its `0x`, except for the codes of Level Zero, which programs often print without.
pub fn magnitude(text: &str) -> Option<u64> {
    let is_level_zero = text.len() == 8
        && i32::from_str_radix(text, 16)
            .is_ok_and(|code| code > 0xffff && Status::new(Domain::Ze, code).is_known());
    let (digits, radix) = match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => (digits, 16),
        None => (text, if is_level_zero { 16 } else { 10 }),
    };
    let is_number = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    is_number.then(|| u64::from_str_radix(digits, radix).unwrap_or(u64::MAX))
}

/// The code with these 32 bits, so that 4294967287 is -9.
pub fn code(negative: bool, magnitude: u64) -> Option<i32> {
    let bits = u32::try_from(magnitude).ok()?;
    if negative { i32::try_from(-i64::from(bits)).ok() } else { Some(bits as i32) }
}
