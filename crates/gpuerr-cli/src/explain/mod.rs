//! `gpuerr explain`: reads logs and reports the statuses in them.

mod background;
mod findings;
mod notes;
mod stream;
mod summary;

pub use notes::{NOTE_PREFIX, Notes};
pub use stream::{Line, Report, Stream};

use crate::Outcome;
use crate::arguments::Explain;
use crate::terminal::{Terminal, complain, inert};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Small enough to stay in the processor's cache between reading, scanning and writing.
const CHUNK: usize = 1 << 18;

pub(crate) fn run(
    options: &Explain,
    as_json: bool,
    terminal: Terminal,
    out: &mut impl Write,
) -> io::Result<Outcome> {
    if options.summary {
        let mut summary = summary::Summary::default();
        let outcome = read_all(options, &mut summary)?;
        summary.write(as_json, terminal, out)?;
        Ok(outcome)
    } else if as_json {
        read_all(options, &mut findings::Findings(out))
    } else {
        let mut out = background::Background::start()?;
        let outcome = read_all(options, &mut Notes::new(&mut out, terminal));
        out.finish().and(outcome)
    }
}

fn read_all(options: &Explain, report: &mut impl Report) -> io::Result<Outcome> {
    let standard_input = [PathBuf::from("-")];
    let paths = if options.files.is_empty() { &standard_input[..] } else { &options.files };
    let mut outcome = Outcome::Done;
    let mut has_noted_long_line = false;
    for path in paths {
        let name = path.to_string_lossy();
        let mut stream = Stream::new(&name, options.domain, report);
        let read_error = copy(path, &mut stream, |line| {
            if !std::mem::replace(&mut has_noted_long_line, true) {
                complain(format_args!("{}:{line}: lines over 1 MiB are not scanned", inert(&name)));
            }
        })?;
        stream.finish()?;
        if let Some(error) = read_error {
            complain(format_args!("{}: {error}", inert(&name)));
            outcome = Outcome::Trouble;
        }
    }
    Ok(outcome)
}

/// Feeds a file to the stream. A read error is a result, since the other files go on.
fn copy(
    path: &Path,
    stream: &mut Stream<impl Report>,
    mut on_long_line: impl FnMut(u64),
) -> io::Result<Option<io::Error>> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        match File::open(path) {
            Ok(file) => Box::new(file),
            Err(error) => return Ok(Some(error)),
        }
    };
    let mut source = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
    let mut chunk = vec![0; CHUNK];
    loop {
        match source.read(&mut chunk) {
            Ok(0) => return Ok(None),
            Ok(size) => stream.feed(&chunk[..size])?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Ok(Some(error)),
        }
        stream.first_long_line().inspect(|&line| on_long_line(line));
    }
}
