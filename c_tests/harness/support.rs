use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;
use tempfile::TempDir;

pub const STRICT: [&str; 5] = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-O1"];

/// A command from words of any type that `Command::arg` takes.
macro_rules! command {
    ($program:expr $(, $argument:expr)* $(,)?) => {
        std::process::Command::new($program)$(.arg($argument))*
    };
}
pub(crate) use command;

pub trait Run {
    /// Standard output, from a run that must succeed.
    fn run(&mut self) -> String;
    /// Standard output and error, from a run that must fail.
    fn fail(&mut self) -> String;
}

impl Run for Command {
    #[track_caller]
    fn run(&mut self) -> String {
        String::from_utf8_lossy(&finish(self, true).stdout).replace("\r\n", "\n")
    }

    #[track_caller]
    fn fail(&mut self) -> String {
        both_streams(&finish(self, false))
    }
}

#[track_caller]
pub fn finish(command: &mut Command, succeeds: bool) -> Output {
    // cargo points the loader at its own build of the library, which is not the one under test.
    if !command.get_envs().any(|(name, _)| name == "LD_LIBRARY_PATH") {
        command.env_remove("LD_LIBRARY_PATH");
    }
    let output = command.output().unwrap_or_else(|error| {
        panic!("cannot run {command:?}: {error}; scripts/test.sh installs what the tests need")
    });
    let ended = output.status;
    assert_eq!(ended.success(), succeeds, "{command:?}: {ended}\n{}", both_streams(&output));
    output
}

pub fn both_streams(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into_owned()
}

#[track_caller]
pub fn assert_contains(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn c_test(file: &str) -> PathBuf {
    repository().join("c_tests").join(file)
}

/// A folder under `target` that lasts between runs.
pub fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// A folder outside the checkout.
pub fn scratch() -> TempDir {
    TempDir::new().unwrap()
}

/// The folder of an entry of `scripts/vendor-packages.tsv`.
pub fn vendor(package: &str) -> PathBuf {
    command!(repository().join("scripts/fetch.py"), package).run().trim_end().into()
}

pub fn cuda_headers() -> PathBuf {
    vendor("cuda").join("nvidia/cu13/include")
}

pub fn define(name: &str, path: &Path) -> String {
    format!("-D{name}={}", path.display())
}

/// Configures and builds a CMake project.
pub fn cmake(source: &Path, build: &Path, options: &[String]) {
    command!("cmake", "-S", source, "-B", build).args(options).run();
    command!("cmake", "--build", build, "--parallel").run();
}

/// The installed library. It is staged with DESTDIR and then moved, so every test proves that too.
pub fn prefix() -> &'static Path {
    static PREFIX: OnceLock<PathBuf> = OnceLock::new();
    PREFIX.get_or_init(|| {
        let (stage, prefix) = (scratch_in_target(), kept("prefix"));
        cmake(repository(), &kept("build"), &["-DCMAKE_INSTALL_LIBDIR=lib".to_owned()]);
        command!("cmake", "--install", kept("build"), "--strip", "--prefix", "/opt/gpuerr")
            .env("DESTDIR", stage.path())
            .run();
        let _ = fs::remove_dir_all(&prefix);
        fs::rename(stage.path().join("opt/gpuerr"), &prefix).unwrap();
        prefix
    })
}

fn scratch_in_target() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn pkg_config_path(prefix: &Path) -> (&'static str, PathBuf) {
    ("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"))
}

/// The compiler that `CC` or `CXX` names, or the platform's usual one.
pub fn compiler(cpp: bool) -> PathBuf {
    let host = command!("rustc", "--print", "host-tuple").run();
    let mut build = cc::Build::new();
    build.cpp(cpp).host(host.trim()).target(host.trim()).opt_level(1).cargo_metadata(false);
    build.get_compiler().path().to_owned()
}

/// The two pkg-config modules.
pub const LIBRARIES: [&str; 2] = ["gpuerr", "gpuerr-static"];

/// One program, to be built against an installed library.
pub struct Program {
    command: Command,
    folder: TempDir,
    prefix: PathBuf,
}

impl Program {
    pub fn c(source: &str) -> Self {
        Self::new(compiler(false), prefix(), source).with(["-std=c99"])
    }

    pub fn new(compiler: impl AsRef<Path>, prefix: &Path, source: &str) -> Self {
        let folder = scratch();
        write_domain_list(prefix, folder.path());
        let mut command = Command::new(compiler.as_ref());
        command.args(STRICT).arg("-I").arg(folder.path());
        command.arg("-x").arg(if source.ends_with(".cpp") { "c++" } else { "c" });
        command.arg(c_test(source)).args(["-x", "none"]);
        Self { command, folder, prefix: prefix.to_owned() }
    }

    pub fn with(mut self, flags: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>) -> Self {
        self.command.args(flags);
        self
    }

    pub fn with_headers(self, folder: PathBuf) -> Self {
        self.with(["-isystem".into(), folder])
    }

    /// The finished compiler command, linking one of [`LIBRARIES`].
    pub fn linking(&mut self, module: &str) -> &mut Command {
        let flags = command!("pkg-config", "--cflags", "--libs", module)
            .envs([pkg_config_path(&self.prefix)])
            .run();
        let path = self.path();
        self.command.args(flags.split_whitespace()).arg("-o").arg(path);
        self.command.arg(format!("-Wl,-rpath,{}/lib", self.prefix.display()))
    }

    pub fn build(&mut self, module: &str) -> PathBuf {
        self.linking(module).run();
        self.path()
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("program.exe")
    }
}

/// The constants of the installed header, each without `GPUERR_`, with its value.
pub fn constants(prefix: &Path) -> Vec<(String, String)> {
    let header = fs::read_to_string(prefix.join("include/gpuerr.h")).unwrap();
    let constant = |line: &str| {
        let mut words = line.strip_prefix("#define GPUERR_")?.split_whitespace();
        let (name, value) = (words.next()?, words.next()?);
        value.starts_with(|first: char| first.is_ascii_digit()).then(|| (name.into(), value.into()))
    };
    header.lines().filter_map(constant).collect()
}

fn write_domain_list(prefix: &Path, folder: &Path) {
    let entry = |(name, _): (String, String)| {
        let id = name.strip_prefix("DOMAIN_")?.to_lowercase();
        Some(format!("DOMAIN_ENTRY({id}, GPUERR_{name})\n"))
    };
    let list: String = constants(prefix).into_iter().filter_map(entry).collect();
    fs::write(folder.join("domains.inc"), list).unwrap();
}

/// The first word of each line that `nm` prints with these options, less any symbol version.
pub fn symbols(file: &Path, options: &[&str]) -> Vec<String> {
    let listing = command!("nm", "--portability", file).args(options).run();
    let lines = listing.lines().filter(|line| !line.ends_with(':'));
    lines.filter_map(|line| line.split([' ', '@']).next()).map(str::to_owned).collect()
}

pub fn exports(library: &Path) -> Vec<String> {
    symbols(library, &["--dynamic", "--defined-only"])
}

pub fn needed_libraries(file: &Path) -> Vec<String> {
    let headers = command!("objdump", "-p", file).run();
    headers
        .lines()
        .filter_map(|line| Some(line.trim().strip_prefix("NEEDED")?.trim().into()))
        .collect()
}

/// A URL for a git repository that holds the working tree as it is now, on the branch `main`.
pub fn git_url() -> &'static str {
    static URL: OnceLock<String> = OnceLock::new();
    URL.get_or_init(|| {
        let copy = kept("repository.git");
        let _ = fs::remove_dir_all(&copy);
        command!("git", "init", "--quiet", "--bare", "--initial-branch=main", &copy).run();
        let git = |arguments: &[&str]| {
            command!("git", "--git-dir", &copy, "--work-tree=.", "-c", "user.name=test")
                .args(["-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"])
                .args(arguments)
                .current_dir(repository())
                .run()
        };
        git(&["add", "--all"]);
        git(&["commit", "--quiet", "--message=The working tree"]);
        format!("file://{}", copy.display())
    })
}
