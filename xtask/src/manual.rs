//! Writes the command's manual pages and shell completions, which CMake installs.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use gpuerr_cli::arguments::Arguments;

const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/gpuerr"),
    (Shell::Fish, "fish/vendor_completions.d/gpuerr.fish"),
    (Shell::Zsh, "zsh/site-functions/_gpuerr"),
];

/// Each file's path and text.
pub fn files() -> Result<Vec<(String, String)>> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let mut files = Vec::new();
    for page in [&command].into_iter().chain(command.get_subcommands()) {
        let (page, mut text) = (clap_mangen::Man::new(page.clone()), Vec::new());
        page.render(&mut text)?;
        files.push((format!("man/{}", page.get_filename()), text));
    }
    for (shell, path) in COMPLETIONS {
        let mut text = Vec::new();
        clap_complete::generate(shell, &mut command, "gpuerr", &mut text);
        files.push((format!("share/{path}"), text));
    }
    let in_crate =
        |(path, text)| Ok((format!("crates/gpuerr-cli/{path}"), String::from_utf8(text)?));
    files.into_iter().map(in_crate).collect()
}
