//! Packs the catalog into the pointer-free tables that `src/tables.rs` describes.

use crate::api::{camel_case, lines};
use crate::hash::{CodeHash, name_hash};
use crate::parse::{Domain, FLAGS, Row};
use std::collections::{HashMap, HashSet};

/// How many multipliers to try before settling for a table of twice the size.
const HASH_ATTEMPTS: u32 = 20_000;

/// Strings stored end to end, each once, with a NUL after each.
#[derive(Default)]
struct Blob {
    text: String,
    starts: HashMap<String, usize>,
}

impl Blob {
    fn start(&mut self, string: &str) -> usize {
        *self.starts.entry(string.to_owned()).or_insert_with(|| {
            let start = self.text.len();
            self.text.extend([string, "\0"]);
            start
        })
    }

    fn span(&mut self, string: &str) -> String {
        format!("Span {{ start: {}, len: {} }}", self.start(string), string.len())
    }
}

/// A code and its row.
type Slot<'a> = (i32, &'a Row);

/// The tables that all domains share, as Rust expressions where they are not numbers.
#[derive(Default)]
struct Shared {
    layouts: Vec<String>,
    codes: Vec<i32>,
    slot_codes: Vec<i32>,
    slot_facts: Vec<String>,
    aliases: Vec<String>,
    /// Each name, whether it is legacy, and its `NameSlot`.
    names: Vec<(String, bool, String)>,
    hints: Blob,
    labels: Blob,
}

pub fn all(domains: &[Domain]) -> String {
    let mut shared = Shared::default();
    let modules = lines(domains, |domain| {
        let unknown = unknown_row(domain);
        let (hash, slots) = code_slots(domain, &unknown);
        shared.add(domain, hash, &slots);
        module(domain, hash, &slots)
    });
    let arms = lines(domains, |d| format!("Domain::{} => {}::$($item)+,", camel_case(&d.id), d.id));
    [
        modules,
        format!(
            "macro_rules! dispatch {{
                ($domain:expr, $($item:tt)+) => {{ match $domain {{ {arms} }} }};
            }}"
        ),
        array("LAYOUTS", "Layout", &shared.layouts),
        array("CODES", "i32", &shared.codes),
        array("SLOT_CODES", "i32", &shared.slot_codes),
        array("SLOT_FACTS", "Facts", &shared.slot_facts),
        array("ALIASES", "Alias", &shared.aliases),
        array("NAME_SLOTS", "Option<NameSlot>", &name_slots(shared.names)),
        format!("pub static HINTS: &str = {:?};", shared.hints.text),
        format!("pub static LABELS: &str = {:?};", shared.labels.text),
    ]
    .join("\n")
}

fn unknown_row(domain: &Domain) -> Row {
    Row {
        names: vec!["unknown".to_owned()],
        kind: "unknown".to_owned(),
        flags: vec!["maybe_lost".to_owned()],
        message: format!("unknown {} status code", domain.title),
        ..Row::default()
    }
}

/// The tables that are one domain's own.
fn module(domain: &Domain, hash: CodeHash, slots: &[Slot]) -> String {
    let codes: Vec<i32> = slots.iter().map(|&(code, _)| code).collect();
    let column = |cell: fn(&Row) -> &str| {
        let mut blob = Blob::default();
        let cells = slots.iter().map(|(_, row)| cell(row));
        let (starts, lens): (Vec<_>, Vec<_>) = cells.map(|c| (blob.start(c), c.len())).unzip();
        format!(
            "Column {{ hash: {hash:?}, slot_codes: SLOT_CODES, slot_starts: &{starts:?},
                slot_lens: &{lens:?}, text: {:?} }}",
            blob.text
        )
    };
    format!(
        "mod {} {{
            use super::{{CodeHash, Column}};
            const SLOT_CODES: &[i32] = &{codes:?};
            pub const NAMES: Column = {};
            pub const MESSAGES: Column = {};
            pub const SYNONYMS: &[&str] = &{:?};
            domain_functions!();
        }}",
        domain.id,
        column(|row| &row.names[0]),
        column(|row| &row.message),
        domain.synonyms,
    )
}

impl Shared {
    fn add(&mut self, domain: &Domain, hash: CodeHash, slots: &[Slot]) {
        self.layouts.push(format!(
            "Layout {{ hash: {hash:?}, first_slot: {}, first_code: {}, codes: {}, hex: {},
                id: {}, title: {}, release: {} }}",
            self.slot_codes.len(),
            self.codes.len(),
            domain.rows.len(),
            domain.hex,
            self.labels.span(&domain.id),
            self.labels.span(&domain.title),
            self.labels.span(&domain.release),
        ));
        for &(code, row) in slots {
            self.slot_codes.push(code);
            self.slot_facts.push(facts(row, &mut self.hints));
        }
        for row in &domain.rows {
            self.add_names(&format!("Domain::{}", camel_case(&domain.id)), row);
            self.codes.push(row.code);
        }
    }

    fn add_names(&mut self, domain: &str, row: &Row) {
        let index = self.codes.len();
        for (nth, name) in row.names.iter().enumerate() {
            let slot = format!("NameSlot {{ domain: {domain}, code_index: {index}, nth: {nth} }}");
            self.names.push((name.clone(), row.has_flag("legacy"), slot));
        }
        for alias in &row.names[1..] {
            let status = format!("crate::Status::new({domain}, {})", row.code);
            let name = self.labels.span(alias);
            self.aliases.push(format!("Alias {{ status: {status}, name: {name} }}"));
        }
    }
}

fn facts(row: &Row, hints: &mut Blob) -> String {
    let flags = FLAGS.iter().filter(|(word, _)| row.has_flag(word));
    let flags: String = flags.map(|(_, constant)| format!(".union(Flags::{constant})")).collect();
    let (hint, kind) = (hints.span(&row.hint), camel_case(&row.kind));
    format!("Facts {{ hint: {hint}, kind: Kind::{kind}, flags: Flags::NONE{flags} }}")
}

/// A perfect hash of the domain's codes, and what each slot holds.
///
/// Empty slots hold the code 0, which cannot hit them because it has a slot of its own.
fn code_slots<'a>(domain: &'a Domain, unknown: &'a Row) -> (CodeHash, Vec<Slot<'a>>) {
    let mut keys: Vec<Slot> = domain.rows.iter().map(|row| (row.code, row)).collect();
    if domain.negated {
        keys.extend(domain.rows[1..].iter().map(|row| (-row.code, row)));
    }
    let fill = |hash: CodeHash| {
        let mut slots = vec![None; 1 + (1 << (32 - hash.shift))];
        let fits = keys.iter().all(|&key| slots[hash.slot(key.0)].replace(key).is_none());
        fits.then(|| (hash, slots.into_iter().map(|slot| slot.unwrap_or((0, unknown))).collect()))
    };
    let fewest_bits = keys.len().next_power_of_two().ilog2().max(1);
    let mut candidates = (fewest_bits..=16).flat_map(|bits| {
        // Multiples of the golden ratio spread evenly, and keep the build reproducible.
        let multipliers = (1..=HASH_ATTEMPTS).map(|attempt| attempt.wrapping_mul(0x9e37_79b9) | 1);
        multipliers.map(move |multiplier| CodeHash { multiplier, shift: 32 - bits })
    });
    candidates.find_map(fill).expect("65,536 slots are enough for any domain")
}

/// An open-addressed table in which a name that has two rows leads to today's.
fn name_slots(mut names: Vec<(String, bool, String)>) -> Vec<String> {
    names.sort_by_key(|&(_, legacy, _)| legacy);
    let mut seen = HashSet::new();
    names.retain(|(name, ..)| seen.insert(name.clone()));

    let mut slots = vec![None; (names.len() * 3 / 2).next_power_of_two()];
    for (name, _, slot) in names {
        let mut at = name_hash(name.as_bytes()) % slots.len();
        while slots[at].is_some() {
            at = (at + 1) % slots.len();
        }
        slots[at] = Some(format!("Some({slot})"));
    }
    slots.into_iter().map(|slot| slot.unwrap_or_else(|| "None".to_owned())).collect()
}

fn array(name: &str, item_type: &str, items: &[impl ToString]) -> String {
    let body = lines(items, |item| item.to_string() + ",");
    format!("pub static {name}: [{item_type}; {}] = [{body}];", items.len())
}
