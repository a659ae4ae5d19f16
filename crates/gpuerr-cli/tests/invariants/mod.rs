//! What must hold for every log. The fuzzer checks these too.

use gpuerr_cli::explain::{NOTE_PREFIX, Notes, Stream};
use gpuerr_cli::terminal::Terminal;

fn explain(log: &[u8], chunk_size: usize) -> Vec<u8> {
    let mut output = Vec::new();
    let mut notes = Notes::new(&mut output, Terminal::default());
    let mut stream = Stream::new("log", None, &mut notes);
    log.chunks(chunk_size).for_each(|chunk| stream.feed(chunk).unwrap());
    stream.finish().unwrap();
    output
}

fn is_note(line: &&[u8]) -> bool {
    line.starts_with(NOTE_PREFIX.as_bytes())
}

fn without_notes(text: &[u8]) -> Vec<u8> {
    text.split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !is_note(line))
        .flatten()
        .copied()
        .collect()
}

pub fn notes_are_the_only_change(log: &[u8]) {
    let log = without_notes(log);
    let output = explain(&log, usize::MAX);
    let ends_in_note = output
        .split_inclusive(|&byte| byte == b'\n')
        .next_back()
        .is_some_and(|line| is_note(&line));
    let added = if ends_in_note && !log.ends_with(b"\n") { &b"\n"[..] } else { b"" };
    assert_eq!(without_notes(&output), [&log, added].concat());
}

pub fn chunk_size_changes_nothing(log: &[u8], size: usize) {
    assert_eq!(explain(log, size), explain(log, usize::MAX));
}
