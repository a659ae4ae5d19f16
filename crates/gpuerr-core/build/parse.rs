//! Reads one domain's file. The format is described in docs/catalog.md.

/// Each flag as the catalog spells it, and its constant in `Flags`.
pub const FLAGS: [(&str, &str); 5] = [
    ("lost", "CONTEXT_LOST"),
    ("maybe_lost", "CONTEXT_MAYBE_LOST"),
    ("async", "ASYNC"),
    ("legacy", "LEGACY"),
    ("unofficial", "UNOFFICIAL"),
];

#[derive(Default)]
pub struct Domain {
    pub id: String,
    pub title: String,
    pub release: String,
    pub synonyms: Vec<String>,
    pub hex: bool,
    pub negated: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Default)]
pub struct Row {
    /// The file and line, for error messages.
    pub place: String,
    pub code: i32,
    /// The name that is shown, then its aliases.
    pub names: Vec<String>,
    pub kind: String,
    pub flags: Vec<String>,
    pub message: String,
    pub hint: String,
    pub shares: Option<Share>,
}

/// A reference to the row whose wording this one uses.
#[derive(Clone)]
pub struct Share {
    pub domain: String,
    pub name: String,
    /// True for `as`, false for `like`.
    pub with_flags_and_hint: bool,
}

impl Row {
    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }
}

/// The lines that are neither blank nor comments, with their numbers.
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

pub fn domain(id: &str, text: &str) -> Result<Domain, String> {
    let mut domain = Domain { id: id.to_owned(), ..Domain::default() };
    let mut flags_of_every_row = Vec::new();
    for (number, line) in content_lines(text) {
        let place = format!("catalog/{id}.txt:{number}");
        let fail = |problem: &str| format!("{place}: {problem}");
        if line.starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
            let mut row = row(line).map_err(fail)?;
            row.flags.extend_from_slice(&flags_of_every_row);
            domain.rows.push(Row { place, ..row });
            continue;
        }
        match line.split_once(": ") {
            Some(("title", title)) => domain.title = title.to_owned(),
            Some(("release", release)) => domain.release = release.to_owned(),
            Some(("also", synonyms)) => domain.synonyms = words(synonyms),
            Some(("flags", flags)) => flags_of_every_row = words(flags),
            Some(("numbers", "hex")) => domain.hex = true,
            Some(("negated", "yes")) => domain.negated = true,
            Some(("hint", hint)) => match domain.rows.last_mut() {
                Some(row) if row.hint.is_empty() => row.hint = hint.to_owned(),
                _ => return Err(fail("a row may have one hint, on the line below it")),
            },
            _ => return Err(fail("this is not a row, a hint or a setting")),
        }
    }
    Ok(domain)
}

fn row(line: &str) -> Result<Row, &'static str> {
    let mut cells = line.splitn(3, '|').map(str::trim);
    let identity = words(cells.next().unwrap_or_default());
    let meaning = words(cells.next().unwrap_or_default());
    let message = cells.next().unwrap_or_default().to_owned();

    let [value, names @ ..] = identity.as_slice() else {
        return Err("the row has no value");
    };
    let code = match value.strip_prefix("0x") {
        Some(digits) => i32::from_str_radix(digits, 16),
        None => value.parse(),
    };
    let code = code.map_err(|_| "the value is not a signed 32-bit number")?;
    let row = Row { code, names: names.to_vec(), message, ..Row::default() };

    match meaning.as_slice() {
        [how, domain, name, flags @ ..] if how == "as" || how == "like" => {
            if !row.message.is_empty() {
                return Err("a row that shares a wording cannot have its own message");
            }
            let with_flags_and_hint = how == "as";
            let share = Share { domain: domain.clone(), name: name.clone(), with_flags_and_hint };
            Ok(Row { shares: Some(share), flags: flags.to_vec(), ..row })
        }
        [kind, flags @ ..] => Ok(Row { kind: kind.clone(), flags: flags.to_vec(), ..row }),
        [] => Err("the row has no kind"),
    }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}
