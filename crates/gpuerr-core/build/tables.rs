//! Packs the catalog into the pointer-free tables that `src/tables.rs` describes.

use crate::api::{camel_case, lines};
use crate::hash::{CodeHash, name_hash};
use crate::parse::{Domain, FLAGS, Row};
use std::collections::{HashMap, HashSet};

/// How many multipliers to try before settling for a table of twice the size.
const HASH_ATTEMPTS: u32 = 100_000;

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

/// A code and its row. A domain's first entry is for unknown codes, and its negated codes are last.
type Entry<'a> = (i32, &'a Row);

/// The tables that all domains share, as Rust expressions where they are not numbers.
#[derive(Default)]
struct Shared {
    layouts: Vec<String>,
    codes: Vec<i32>,
    facts: Vec<String>,
    slot_entries: Vec<usize>,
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
        let entries = entries(domain, &unknown);
        let (hash, slots) = perfect_hash(&entries);
        shared.add(domain, &entries, hash, &slots);
        module(domain, hash, &slots.iter().map(|&entry| entries[entry]).collect::<Vec<_>>())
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
        array("FACTS", "Facts", &shared.facts),
        array("SLOT_ENTRIES", "u8", &shared.slot_entries),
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
fn module(domain: &Domain, hash: CodeHash, slots: &[Entry]) -> String {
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
    fn add(&mut self, domain: &Domain, entries: &[Entry], hash: CodeHash, slots: &[usize]) {
        self.layouts.push(format!(
            "Layout {{ hash: {hash:?}, first_slot: {}, first_entry: {}, codes: {}, hex: {},
                id: {}, title: {}, release: {} }}",
            self.slot_entries.len(),
            self.codes.len(),
            domain.rows.len(),
            domain.hex,
            self.labels.span(&domain.id),
            self.labels.span(&domain.title),
            self.labels.span(&domain.release),
        ));
        for (entry, row) in (self.codes.len() + 1..).zip(&domain.rows) {
            self.add_names(&format!("Domain::{}", camel_case(&domain.id)), entry, row);
        }
        for &(code, row) in entries {
            self.codes.push(code);
            self.facts.push(facts(row, &mut self.hints));
        }
        self.slot_entries.extend(slots);
    }

    fn add_names(&mut self, domain: &str, entry: usize, row: &Row) {
        for (nth, name) in row.names.iter().enumerate() {
            let slot = format!("NameSlot {{ domain: {domain}, entry: {entry}, nth: {nth} }}");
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

fn entries<'a>(domain: &'a Domain, unknown: &'a Row) -> Vec<Entry<'a>> {
    let listed = [unknown].into_iter().chain(&domain.rows).map(|row| (row.code, row));
    let negated = domain.rows[1..].iter().filter(|_| domain.negated).map(|row| (-row.code, row));
    listed.chain(negated).collect()
}

/// A hash that gives each code a slot of its own, and the number of each slot's entry.
fn perfect_hash(entries: &[Entry]) -> (CodeHash, Vec<usize>) {
    let codes = || entries.iter().map(|&(code, _)| code).enumerate().skip(1);
    for bits in codes().len().next_power_of_two().ilog2().max(1)..=16 {
        // Each slot holds the last attempt that used it, which saves clearing them.
        let mut used_by = vec![0; 1 + (1 << bits)];
        for attempt in 1..=HASH_ATTEMPTS {
            // Multiples of the golden ratio spread evenly, and keep the build reproducible.
            let hash = CodeHash { multiplier: attempt.wrapping_mul(0x9e37_79b9), shift: 32 - bits };
            let mut claim =
                |code| std::mem::replace(&mut used_by[hash.slot(code)], attempt) != attempt;
            if codes().all(|(_, code)| claim(code)) {
                let mut slots = vec![0; used_by.len()];
                codes().for_each(|(entry, code)| slots[hash.slot(code)] = entry);
                return (hash, slots);
            }
        }
    }
    panic!("no hash fits these codes into 65,536 slots");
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
