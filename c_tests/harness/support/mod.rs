mod elf;
mod places;
mod program;
mod run;

pub use {elf::*, places::*, program::*, run::*};
