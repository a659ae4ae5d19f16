//! One error type for a whole GPU program.

use crate::{Flags, Kind, Status};
use core::error::Error as StdError;
use core::fmt;
use core::panic::Location;
use std::boxed::Box;
use std::io;
use std::string::{String, ToString};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// A [`Cause`], with where it happened and optionally the call's name and a build log.
///
/// `?` makes one from any domain's status, an [`io::Error`] or a `Cause`, and records the place.
/// It is one pointer wide, and allocates only when it is made. `Debug` adds the sources and the
/// hint to the `Display` text, so it reads well when `main` returns it.
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Report>);

/// What went wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// A GPU API returned this status.
    #[error(transparent)]
    Status(Status),
    /// A file or another host resource failed.
    #[error(transparent)]
    Io(io::Error),
    /// No device matches what the program needs.
    #[error("no matching GPU device was found")]
    DeviceNotFound,
    /// The program has no kernel with this name.
    #[error("no kernel is named {0:?}")]
    KernelNotFound(String),
    /// This property of the program could not be read.
    #[error("program information is not available: {0}")]
    ProgramInfoUnavailable(String),
    /// This property of the device could not be read.
    #[error("device information is not available: {0}")]
    DeviceInfoUnavailable(String),
    /// The device is from this vendor, which the program cannot use.
    #[error("the GPU vendor {0:?} is not supported")]
    UnsupportedVendor(String),
    /// This index, UUID or PCI address is malformed or names no device.
    #[error("{0:?} is not a valid device id")]
    InvalidDeviceId(String),
    /// The host code was given an argument that it cannot use.
    #[error("invalid argument: {0}")]
    InvalidArgument(String),
    /// A value did not convert, or arithmetic on a size overflowed.
    #[error("conversion failed: {0}")]
    Conversion(String),
    /// Any other error, as the source.
    #[error("{context}")]
    Other {
        /// What the program was doing.
        context: String,
        /// What stopped it.
        source: Box<dyn StdError + Send + Sync>,
    },
}

#[derive(Debug)]
struct Report {
    cause: Cause,
    location: &'static Location<'static>,
    call: Option<&'static str>,
    build_log: Option<String>,
}

impl Error {
    /// Wraps any other error, with a few words on what the program was doing.
    #[track_caller]
    pub fn other(
        context: impl Into<String>,
        source: impl Into<Box<dyn StdError + Send + Sync>>,
    ) -> Self {
        Self::from(Cause::Other { context: context.into(), source: source.into() })
    }

    /// Names the call that failed, unless one is named already.
    pub fn during(mut self, call: &'static str) -> Self {
        self.0.call.get_or_insert(call);
        self
    }

    /// Attaches a compiler's log, less the NUL and blank lines that end it.
    pub fn with_build_log(mut self, log: impl Into<String>) -> Self {
        let mut log = log.into();
        log.truncate(log.trim_end_matches(|end: char| end == '\0' || end.is_whitespace()).len());
        self.0.build_log = Some(log).filter(|log| !log.is_empty());
        self
    }

    /// What went wrong, for use in `match`.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The GPU status, if that is the cause or one of its sources.
    pub fn status(&self) -> Option<Status> {
        match self.cause() {
            Cause::Status(status) => Some(*status),
            _ => self.sources().find_map(status_in),
        }
    }

    /// The portable class, for host-side causes too.
    pub fn kind(&self) -> Kind {
        match self.cause() {
            Cause::Io(error) => io_kind(error.kind()),
            Cause::DeviceNotFound => Kind::NoDevice,
            Cause::KernelNotFound(_) => Kind::NotFound,
            Cause::ProgramInfoUnavailable(_)
            | Cause::DeviceInfoUnavailable(_)
            | Cause::UnsupportedVendor(_) => Kind::NotSupported,
            Cause::InvalidDeviceId(_) | Cause::InvalidArgument(_) | Cause::Conversion(_) => {
                Kind::InvalidArgument
            }
            Cause::Status(_) | Cause::Other { .. } => {
                self.status().map_or(Kind::Other, Status::kind)
            }
        }
    }

    /// The status's hint, or `""`.
    pub fn hint(&self) -> &'static str {
        self.status().map_or("", Status::hint)
    }

    /// The status's flags, or none for a host-side cause.
    pub fn flags(&self) -> Flags {
        self.status().map_or(Flags::NONE, Status::flags)
    }

    /// The name given to [`during`](Self::during).
    pub fn call(&self) -> Option<&'static str> {
        self.0.call
    }

    /// The place in the caller's source where the error was made.
    pub fn location(&self) -> &'static Location<'static> {
        self.0.location
    }

    /// The log given to [`with_build_log`](Self::with_build_log), unless it was blank.
    pub fn build_log(&self) -> Option<&str> {
        self.0.build_log.as_deref()
    }

    fn sources(&self) -> impl Iterator<Item = &(dyn StdError + 'static)> {
        core::iter::successors(self.source(), |&error| error.source())
    }
}

/// The status that `error` is, under any of the types that can hold one.
fn status_in(error: &(dyn StdError + 'static)) -> Option<Status> {
    macro_rules! try_newtype {
        ($variant:ident $newtype:ident $($rest:tt)*) => {
            if let Some(code) = error.downcast_ref::<crate::$newtype>() {
                return Some(code.status());
            }
        };
    }
    gpuerr_core::for_each_domain!(try_newtype);
    error.downcast_ref().copied().or_else(|| error.downcast_ref::<Error>()?.status())
}

fn io_kind(kind: io::ErrorKind) -> Kind {
    match kind {
        io::ErrorKind::NotFound => Kind::NotFound,
        io::ErrorKind::PermissionDenied => Kind::PermissionDenied,
        io::ErrorKind::OutOfMemory => Kind::OutOfMemory,
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Kind::OutOfResources,
        io::ErrorKind::InvalidInput => Kind::InvalidArgument,
        io::ErrorKind::Unsupported => Kind::NotSupported,
        io::ErrorKind::ResourceBusy => Kind::Busy,
        io::ErrorKind::WouldBlock => Kind::NotReady,
        io::ErrorKind::TimedOut => Kind::Timeout,
        _ => Kind::Other,
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(call) = self.call {
            write!(f, "{call} at {}:{}: ", self.location.file(), self.location.line())?;
        }
        self.cause.fmt(f)?;
        self.build_log.iter().try_for_each(|log| write!(f, "\nbuild log:\n{log}"))
    }
}

impl StdError for Report {
    // The cause is already in the text, so the chain goes on from its source.
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        self.cause.source()
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        if self.call().is_none() {
            write!(f, "\nat {}", self.location())?;
        }
        self.sources().try_for_each(|source| write!(f, "\ncaused by: {source}"))?;
        match self.hint() {
            "" => Ok(()),
            hint => write!(f, "\nhint: {hint}"),
        }
    }
}

impl From<Cause> for Error {
    #[cold]
    #[track_caller]
    fn from(cause: Cause) -> Self {
        Self(Box::new(Report { cause, location: Location::caller(), call: None, build_log: None }))
    }
}

macro_rules! from {
    ($($source:ty => $cause:expr,)*) => {$(
        impl From<$source> for Error {
            #[track_caller]
            fn from(source: $source) -> Self {
                Self::from($cause(source))
            }
        }
    )*};
}

fn conversion(error: impl ToString) -> Cause {
    Cause::Conversion(error.to_string())
}

from! {
    Status => Cause::Status,
    io::Error => Cause::Io,
    core::num::TryFromIntError => conversion,
    core::str::Utf8Error => conversion,
    std::ffi::NulError => conversion,
}

/// Adds context to any result whose error converts into [`Error`]. `Ok` costs nothing.
pub trait ResultExt<T> {
    /// See [`Error::during`].
    fn during(self, call: &'static str) -> Result<T>;

    /// See [`Error::with_build_log`]. `log` runs only on failure.
    fn with_build_log(self, log: impl FnOnce() -> String) -> Result<T>;
}

// These use `match`, because a closure would hide the caller's location.
impl<T, E> ResultExt<T> for Result<T, E>
where
    Error: From<E>,
{
    #[inline]
    #[track_caller]
    fn during(self, call: &'static str) -> Result<T> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(Error::from(error).during(call)),
        }
    }

    #[inline]
    #[track_caller]
    fn with_build_log(self, log: impl FnOnce() -> String) -> Result<T> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(Error::from(error).with_build_log(log())),
        }
    }
}
