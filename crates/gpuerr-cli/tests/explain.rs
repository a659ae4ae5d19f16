//! `gpuerr explain`, as a user runs it.

mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use support::{GPUERR, gpuerr};

const LINE: &str = "clFinish failed: -61";
const NOTE: &str = "  gpuerr: [cl] CL_INVALID_BUFFER_SIZE (-61): the buffer size is zero or more than one allocation may be";

/// The output, less the hints.
fn explained(input: &[u8]) -> Vec<u8> {
    let output = gpuerr(&["explain"], input).output;
    let lines = output.split_inclusive(|&byte| byte == b'\n');
    lines.filter(|line| !line.starts_with(b"  gpuerr: hint: ")).flatten().copied().collect()
}

/// Each finding as "line domain code", then its alternatives' domains.
fn findings(options: &[&str], input: &str) -> Vec<String> {
    let objects = gpuerr(&[&["explain", "--json"], options].concat(), input.as_bytes()).objects();
    let describe = |o: &serde_json::Value| {
        let others = o["alternatives"]
            .as_array()
            .unwrap()
            .iter()
            .map(|other| format!(" {}", other["domain"]));
        format!("{} {} {}{}", o["line"], o["domain"], o["code"], others.collect::<String>())
            .replace('"', "")
    };
    objects.iter().map(describe).collect()
}

#[test]
fn logs_come_through_as_they_are() {
    for (before, line, end, after) in [
        (&b"start\n"[..], LINE, "\n", &b"end\n"[..]),
        (b"start\r\n", LINE, "\r\n", b"end"),
        (b"\xef\xbb\xbf", LINE, "\n", b""),
        (b"\xff\xc3 bad\0 bytes \xfe", LINE, "\n", b"\x80\n"),
        (b" 10%\r 20%\r", "clFinish failed: -61\r 30%\r100%", "\n", b""),
        (b"", "\x1b[1;31mclFinish\x1b[0m failed: \x1b[1m\u{2212}61\x1b[0m", "\n", b""),
        (b"", r#"{"log":"step 3\nclFinish failed: -61\n"}"#, "\n", b""),
    ] {
        let through_line = [before, line.as_bytes(), end.as_bytes()].concat();
        let wanted = [&through_line, NOTE.as_bytes(), end.as_bytes(), after].concat();
        assert_eq!(explained(&[&through_line, after].concat()), wanted, "{line}");
    }
    assert_eq!(explained(LINE.as_bytes()), format!("{LINE}\n{NOTE}\n").as_bytes());
    assert_eq!(explained(b""), b"");
}

#[test]
fn utf_16_becomes_utf_8() {
    let text = format!("\u{feff}gr\u{f6}\u{df}e\r\n{LINE}\r\n");
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let input: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(explained(&input), format!("{}{NOTE}\r\n", &text[3..]).as_bytes());
    }
}

#[test]
fn a_hint_is_given_once() {
    let output = gpuerr(&["explain"], format!("{LINE}\n{LINE}\n").as_bytes()).text();
    assert_eq!((output.matches(NOTE).count(), output.matches("hint: ").count()), (2, 1));
}

#[test]
fn nothing_is_held_back() {
    let mut child = Command::new(GPUERR)
        .arg("explain")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut piece = [0; 16];
    input.write_all(b"clFinish failed:").unwrap();
    output.read_exact(&mut piece).unwrap();
    input.write_all(b" -61\n").unwrap();
    assert_eq!(output.lines().nth(1).unwrap().unwrap(), NOTE);
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_unreadable_file_is_named_and_the_rest_go_on() {
    let run = gpuerr(&["explain", "no/such\x1b[2Jfile", ".", "-"], LINE.as_bytes());
    assert_eq!(run.status, 2);
    assert!(
        run.errors.contains("no/such\u{fffd}[2Jfile: ") && run.errors.contains(".: Is a directory")
    );
    assert!(run.text().contains(NOTE));
}

#[test]
fn a_line_over_one_mebibyte_passes_with_one_notice() {
    let padded = |size: usize| format!("{}{LINE}\n", " ".repeat(size - LINE.len()));
    let input = [padded(1 << 20), padded((1 << 20) + 1), padded(3 << 20), padded(30)].concat();
    let run = gpuerr(&["explain"], input.as_bytes());
    assert_eq!(run.errors, "gpuerr: -:2: lines over 1 MiB are not scanned\n");
    let kept: String =
        run.text().split_inclusive('\n').filter(|line| !line.starts_with("  gpuerr: ")).collect();
    assert!(run.status == 0 && kept == input);
    assert_eq!(findings(&[], &input), ["1 cl -61", "4 cl -61"]);
}

#[test]
fn memory_is_bounded_on_hostile_logs() {
    let distinct: String = (1000..60_000).map(|code| format!("cuInit failed: {code}\n")).collect();
    let logs = [
        distinct.replace('\n', "\r"),
        distinct.replace('\n', " ")[..1 << 20].to_owned(),
        distinct,
        "error\\n\u{2212}(".repeat(90_000),
    ];
    for (log, mode) in logs.iter().flat_map(|log| [(log, "--summary"), (log, "-")]) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(log.as_bytes()).unwrap();
        let mut time = Command::new("time");
        time.args(["--format=%M", GPUERR, "explain", mode]).arg(file.path()).stdout(Stdio::null());
        let report = String::from_utf8(time.output().unwrap().stderr).unwrap();
        let kibibytes: u32 = report.lines().last().unwrap().parse().unwrap();
        assert!(kibibytes < 16 * 1024, "{kibibytes} KiB");
    }
}

#[test]
fn summary_counts_and_marks_what_killed_the_context() {
    let log = "cuMemAlloc returned 2\nok\n\x1b]0;title\x07cuCtxSynchronize failed: 716\n\
               cuMemFree failed: 716\ncuLaunchKernel failed: 700\n";
    let output = gpuerr(&["explain", "--summary"], log.as_bytes()).text();
    let lines: Vec<_> = output.lines().filter(|line| !line.starts_with("  hint: ")).collect();
    assert!(lines[0].starts_with("1 x [cuda] CUDA_ERROR_OUT_OF_MEMORY (2)"));
    assert_eq!(lines[1], "  first on line 1: cuMemAlloc returned 2");
    assert!(lines[2].starts_with("2 x [cuda] CUDA_ERROR_MISALIGNED_ADDRESS (716)"));
    assert!(lines[3].starts_with("  first to kill the context"));
    assert!(lines[4].starts_with("  first on line 3: ") && lines.len() == 7);
    assert!(!output.contains(['\x1b', '\x07']));

    let objects = gpuerr(&["explain", "--summary", "--json"], log.as_bytes()).objects();
    let marks: Vec<_> =
        objects.iter().map(|o| format!("{} {}", o["count"], o["first_to_kill_context"])).collect();
    assert_eq!(marks, ["1 false", "2 true", "1 false"]);
}

#[test]
fn summary_quotes_the_part_of_a_progress_bar_that_has_the_status() {
    let log = b" 10%\rclFinish failed: -5\r 20%\rclFinish failed: -36\r";
    let objects = gpuerr(&["explain", "--summary", "--json"], log).objects();
    assert_eq!(
        [&objects[0]["text"], &objects[1]["text"]],
        ["clFinish failed: -5", "clFinish failed: -36"]
    );
}

#[test]
fn two_domains_that_differ_are_both_shown() {
    assert_eq!(findings(&[], "cudaFree returned 4"), ["1 cudart 4 cudart_legacy"]);
    let output = gpuerr(&["explain"], b"cudaFree returned 4\ncudaFree returned 2\n").text();
    assert_eq!(output.matches("gpuerr: or [cudart_legacy] ").count(), 1);
    assert!(output.contains("or [cudart_legacy] cudaErrorLaunchFailure (4)"));
}

#[test]
fn the_domain_option_serves_lines_that_name_no_api() {
    let log = "launch failed with error -4\nvkQueueSubmit failed: -4\nerror: exit code -4\n";
    assert_eq!(findings(&[], log), ["2 vk -4"]);
    assert_eq!(findings(&["--domain", "opencl"], log), ["1 cl -4", "2 vk -4"]);
    assert_eq!(findings(&["-d", "cudart_legacy"], "CUDA error 4"), ["1 cudart_legacy 4"]);
}

#[test]
fn each_labelled_line_is_read_as_labelled() {
    let rows = include_str!("lines.tsv").lines().filter(|row| !row.starts_with('#'));
    let (labels, lines): (Vec<_>, Vec<_>) = rows.map(|row| row.split_once('\t').unwrap()).unzip();
    let mut read = vec![Vec::new(); lines.len()];
    for object in gpuerr(&["explain", "--json"], lines.join("\n").as_bytes()).objects() {
        let reading = format!("{} {}", object["domain"].as_str().unwrap(), object["code"]);
        read[object["line"].as_u64().unwrap() as usize - 1].push(reading);
    }
    let is_right = |at: usize| match labels[at] {
        "none" => read[at].is_empty(),
        label => label.split('|').any(|reading| read[at].join(" and ") == reading),
    };
    let wrong: Vec<_> =
        (0..lines.len()).filter(|&at| !is_right(at)).map(|at| (lines[at], &read[at])).collect();
    assert!(lines.len() > 50 && wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_name_is_found_on_a_line_of_its_own() {
    let statuses = gpuerr(&["list", "--json"], b"").objects();
    let names = statuses
        .iter()
        .filter(|status| status["code"] != 0)
        .map(|status| status["name"].as_str().unwrap());
    let names: Vec<_> = names.collect();
    let found = gpuerr(&["explain", "--json"], names.join("\n").as_bytes()).objects();
    let missed: Vec<_> =
        names.iter().filter(|&&name| !found.iter().any(|o| o["name"] == name)).collect();
    assert!(missed.is_empty(), "{missed:?}");
}
