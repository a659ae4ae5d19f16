//! Cuts a stream of chunks into lines without holding any of it back.
//!
//! A line ends at LF. A bare CR, as progress bars write, ends a piece of a line: each piece is read
//! on its own, and what it holds is reported when the line ends.

use crate::read::{self, Finding, first_cue};
use gpuerr::Domain;
use memchr::{memchr, memchr_iter, memchr2, memrchr2};
use std::io;

/// Longer pieces are copied but not read.
const LONGEST_LINE: usize = 1 << 20;
/// These two bound the memory that one line's findings take.
const MOST_FINDINGS_ON_A_LINE: usize = 1500;
const LONGEST_EXCERPT: usize = 512;

/// A line that holds a status.
pub struct Line<'a> {
    /// The file's name as it was given.
    pub file: &'a str,
    /// Counted from 1.
    pub number: u64,
    /// `"\n"`, `"\r\n"`, or `""` for a last line that is not terminated.
    pub end: &'static str,
    /// Each distinct status, with the start of the piece that it is in.
    pub findings: &'a [(Finding, Vec<u8>)],
}

/// Receives the input, and each line's findings right after its last byte.
pub trait Report {
    /// The next bytes of the input.
    fn input(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Ok(())
    }

    /// The line that has just ended holds a status.
    fn line(&mut self, line: &Line) -> io::Result<()>;

    /// More input may be long in coming.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One file on its way to a [`Report`].
pub struct Stream<'a, R> {
    file: &'a str,
    default_domain: Option<Domain>,
    report: &'a mut R,
    /// The number of the line that the next reported byte belongs to.
    line: u64,
    last_was_cr: bool,
    /// The unfinished piece, or `None` once it is too long.
    piece: Option<Vec<u8>>,
    findings: Vec<(Finding, Vec<u8>)>,
    first_long_line: Option<u64>,
}

impl<'a, R: Report> Stream<'a, R> {
    /// Starts at line 1 of `file`.
    pub fn new(file: &'a str, default_domain: Option<Domain>, report: &'a mut R) -> Self {
        Self {
            file,
            default_domain,
            report,
            line: 1,
            last_was_cr: false,
            piece: Some(Vec::new()),
            findings: Vec::new(),
            first_long_line: None,
        }
    }

    /// Takes the next bytes. Where the input is cut into chunks makes no difference.
    pub fn feed(&mut self, bytes: &[u8]) -> io::Result<()> {
        // In a chunk of this size, only a piece that crosses an edge can be too long.
        bytes.chunks(LONGEST_LINE).try_for_each(|chunk| self.feed_chunk(chunk))?;
        self.report.flush()
    }

    /// Ends the file.
    pub fn finish(mut self) -> io::Result<()> {
        self.read_unfinished_piece();
        self.report_findings("")?;
        self.report.flush()
    }

    /// The first line that was too long to read, if any.
    pub fn first_long_line(&self) -> Option<u64> {
        self.first_long_line
    }

    fn feed_chunk(&mut self, chunk: &[u8]) -> io::Result<()> {
        let (Some(first_end), Some(last_end)) =
            (memchr2(b'\n', b'\r', chunk), memrchr2(b'\n', b'\r', chunk))
        else {
            self.extend_unfinished_piece(chunk);
            return self.pass_on(chunk);
        };
        self.extend_unfinished_piece(&chunk[..first_end]);
        self.read_unfinished_piece();

        // `at` is always the end of a piece that has been read.
        let (mut passed_on, mut at) = (0, first_end);
        loop {
            let next = first_cue(&chunk[at..last_end]).map(|offset| at + offset);
            let skipped = &chunk[at..next.unwrap_or(chunk.len())];
            if !self.findings.is_empty()
                && let Some(offset) = memchr(b'\n', skipped)
            {
                self.end_line(&chunk[passed_on..at + offset])?;
                passed_on = at + offset + 1;
            }
            let Some(cue) = next else { break };
            let start = at + memrchr2(b'\n', b'\r', skipped).map_or(0, |offset| offset + 1);
            at = cue + memchr2(b'\n', b'\r', &chunk[cue..]).unwrap_or(0);
            self.read(&chunk[start..at]);
        }
        self.pass_on(&chunk[passed_on..])?;
        self.extend_unfinished_piece(&chunk[last_end + 1..]);
        Ok(())
    }

    fn extend_unfinished_piece(&mut self, bytes: &[u8]) {
        match &mut self.piece {
            Some(piece) if piece.len() + bytes.len() <= LONGEST_LINE => piece.extend(bytes),
            _ => {
                self.piece = None;
                self.first_long_line.get_or_insert(self.line);
            }
        }
    }

    fn read_unfinished_piece(&mut self) {
        let mut piece = self.piece.take().unwrap_or_default();
        if first_cue(&piece).is_some() {
            self.read(&piece);
        }
        piece.clear();
        self.piece = Some(piece);
    }

    fn read(&mut self, piece: &[u8]) {
        read::statuses(piece, self.default_domain, |finding| {
            if self.findings.len() < MOST_FINDINGS_ON_A_LINE
                && self.findings.iter().all(|(earlier, _)| earlier.status != finding.status)
            {
                self.findings.push((finding, piece[..piece.len().min(LONGEST_EXCERPT)].to_vec()));
            }
        });
    }

    fn pass_on(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.line += memchr_iter(b'\n', bytes).count() as u64;
        self.last_was_cr = bytes.last().map_or(self.last_was_cr, |&last| last == b'\r');
        self.report.input(bytes)
    }

    /// Passes on the bytes before an LF, the LF, and then the findings.
    fn end_line(&mut self, before_lf: &[u8]) -> io::Result<()> {
        self.pass_on(before_lf)?;
        self.report.input(b"\n")?;
        let is_crlf = std::mem::take(&mut self.last_was_cr);
        self.report_findings(if is_crlf { "\r\n" } else { "\n" })?;
        self.line += 1;
        Ok(())
    }

    fn report_findings(&mut self, end: &'static str) -> io::Result<()> {
        if !self.findings.is_empty() {
            let (file, findings) = (self.file, &self.findings);
            self.report.line(&Line { file, number: self.line, end, findings })?;
            self.findings.clear();
        }
        Ok(())
    }
}
