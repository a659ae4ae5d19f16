//! The part that a word plays around a status.

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Says that something went wrong, and may introduce the status: "error 2".
    Failure,
    /// Says that something went wrong, but no status follows it directly: "cannot".
    Trouble,
    /// Introduces a status, good or bad: "returned 2".
    Result,
    /// May stand between those and the status: "failed with value 2".
    Filler,
    /// Makes the next number something else: "device 2".
    Label,
    /// Makes the number before it something else: "2 bytes".
    Unit,
    /// Belongs to a number that is no GPU API's: "exit code 2", "mean error 2".
    Foreign,
    /// Shows that the line quotes source code.
    Source,
    None,
}

const WORDS: &[(Role, &str)] = &[
    (Role::Failure, "error err ierr ierror failed failure fail fails gpuassert"),
    (Role::Trouble, "cannot unable could couldn can fatal exception aborting"),
    (
        Role::Result,
        "status stat istat result res ret retval rc rv vr code errcode errorcode retcode reason
         returned returns return returning gave",
    ),
    (
        Role::Filler,
        "with value number num is was an the unknown unrecognized unexpected occurred detected
         because due to driver runtime api",
    ),
    (
        Role::Label,
        "device dev gpu platform node rank thread worker pid tid id index idx ordinal stream channel
         slot port fd line ln frame step epoch iter iteration batch block layer attempt job task
         size count length offset address limit total level version capability arch architecture
         arg argument parameter type mode flags at of for on than got expected required found
         available",
    ),
    (
        Role::Unit,
        "bytes byte bits bit b kb mb gb kib mib gib ms us ns sec seconds mhz times st nd rd th
         devices gpus platforms threads blocks elements items entries results images extensions
         errors warnings tests passed skipped retries attempts",
    ),
    (
        Role::Foreign,
        "exit exited exiting exitcode exit_code exit_status returncode subprocess command process
         make gmake ninja nvcc hipcc ptxas ld
         errno oserror winerror os signal dlopen loadlibrary getlasterror win32 hresult ioctl mmap
         socket directory http httperror curl grpc rpc mpi mpi_abort
         xid nvrm amdgpu drm i915 nouveau egl glfw opengl dcgm pi libomptarget omptarget
         optix nvenc npp nvjpeg cutensor miopen magma clblast clblas clfft vkfft opencv tensorrt trt
         onnxruntimeerror
         abs absolute mean relative rms residual",
    ),
    (Role::Source, "undeclared declared define enumeration"),
];

/// For names of types and variables, such as `RuntimeError`, `CUresult` and `err_code`.
const ENDINGS: &[(Role, &[&str])] = &[
    (Role::Failure, &["error", "_err", "errnum", "exception"]),
    (Role::Result, &["status", "result", "_code", "statuscode", "errorcode", "_ret", "_rc"]),
    (Role::Label, &["_id", "_size", "_count", "_index", "_version", "_rank"]),
];

/// `next` is the word that follows after one space, if any. Both are in lower case.
pub fn role(word: &str, next: &str) -> Role {
    static ROLES: LazyLock<FxHashMap<&str, Role>> = LazyLock::new(|| {
        let of_role = |&(role, words): &(Role, &'static str)| {
            words.split_whitespace().map(move |word| (word, role))
        };
        WORDS.iter().flat_map(of_role).collect()
    });
    match (word, next) {
        ("make", next) if !next.is_empty() => Role::None,
        ("command", "queue" | "buffer" | "list" | "pool") => Role::None,
        _ => ROLES.get(word).copied().unwrap_or_else(|| by_ending(word)),
    }
}

fn by_ending(word: &str) -> Role {
    let word = word.strip_suffix("_t").unwrap_or(word);
    let found = ENDINGS.iter().find(|(_, endings)| endings.iter().any(|end| word.ends_with(end)));
    // A name of many parts is a constant or a counter, as in `PCIE_COUNT_LANE_ERROR = 183`.
    let found = found.filter(|_| word.matches('_').count() < 3);
    found.map_or(Role::None, |&(role, _)| role)
}
