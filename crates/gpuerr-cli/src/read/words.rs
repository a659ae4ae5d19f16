//! The part that a word plays around a status.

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
    /// Shows that a name is being quoted from source code.
    Source,
    None,
}

/// `next` is the word that follows after one space, if any. Both are in lower case.
#[rustfmt::skip]
pub fn role(word: &str, next: &str) -> Role {
    match word {
        "make" if !next.is_empty() => Role::None,
        "command" if matches!(next, "queue" | "buffer" | "list" | "pool") => Role::None,
        "error" | "err" | "ierr" | "ierror" | "failed" | "failure" | "fail" | "fails" | "gpuassert" => Role::Failure,
        "cannot" | "unable" | "could" | "couldn" | "can" | "fatal" | "exception" | "aborting" => Role::Trouble,
        "status" | "result" | "res" | "ret" | "retval" | "rc" | "rv" | "vr" | "code" | "returned" | "returns"
        | "return" | "returning" | "errcode" | "errorcode" | "retcode" | "istat" | "gave" | "reason" => Role::Result,
        "with" | "value" | "number" | "num" | "is" | "was" | "an" | "the" | "unknown" | "unrecognized"
        | "unexpected" | "occurred" | "detected" | "because" | "due" | "to" | "driver" | "runtime" | "api" => Role::Filler,
        "device" | "dev" | "gpu" | "line" | "ln" | "rank" | "id" | "index" | "idx" | "thread" | "pid" | "tid"
        | "size" | "count" | "version" | "port" | "node" | "platform" | "stream" | "step" | "epoch" | "iter"
        | "iteration" | "batch" | "block" | "attempt" | "worker" | "ordinal" | "arg" | "argument" | "parameter"
        | "at" | "of" | "for" | "on" | "than" | "got" | "expected" | "required" | "found" | "available" | "layer"
        | "capability" | "arch" | "architecture" | "frame" | "offset" | "length" | "limit" | "total" | "level"
        | "channel" | "slot" | "job" | "task" | "address" | "fd" | "type" | "mode" | "flags" => Role::Label,
        "bytes" | "byte" | "b" | "kb" | "mb" | "gb" | "kib" | "mib" | "gib" | "ms" | "us" | "ns" | "sec" | "seconds"
        | "times" | "devices" | "gpus" | "platforms" | "errors" | "warnings" | "tests" | "elements" | "threads"
        | "blocks" | "items" | "results" | "entries" | "retries" | "attempts" | "passed" | "skipped" | "out"
        | "st" | "nd" | "rd" | "th" | "mhz" | "bit" | "bits" | "extensions" | "images" => Role::Unit,
        "exit" | "exited" | "exiting" | "exitcode" | "exit_code" | "exit_status" | "returncode" | "errno"
        | "oserror" | "winerror" | "os" | "signal" | "xid" | "nvrm" | "http" | "httperror" | "curl" | "grpc" | "rpc"
        | "make" | "gmake" | "ninja" | "nvcc" | "hipcc" | "ptxas" | "ld" | "subprocess" | "command" | "process"
        | "dlopen" | "loadlibrary" | "getlasterror" | "win32" | "hresult" | "ioctl" | "mmap" | "socket"
        | "libomptarget" | "omptarget" | "mpi" | "optix" | "nvenc" | "npp" | "nvjpeg" | "cutensor" | "miopen"
        | "magma" | "clblast" | "clblas" | "clfft" | "vkfft" | "opencv" | "tensorrt" | "trt" | "pi" | "dcgm"
        | "onnxruntimeerror" | "amdgpu" | "drm" | "i915" | "nouveau" | "egl" | "glfw" | "opengl"
        | "directory" | "abs" | "absolute" | "mean" | "relative" | "rms" | "residual" => Role::Foreign,
        "undeclared" | "declared" | "undefined" | "define" | "enumeration" | "identifier" => Role::Source,
        _ => role_by_ending(word.strip_suffix("_t").unwrap_or(word)),
    }
}

/// For names of types and variables, such as `RuntimeError`, `CUresult` and `err_code`.
fn role_by_ending(word: &str) -> Role {
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if ends_with(&["error", "_err", "errnum", "exception"]) || word.starts_with("nvmlerror_") {
        Role::Failure
    } else if ends_with(&["status", "result", "_code", "statuscode", "errorcode", "_ret", "_rc"]) {
        Role::Result
    } else if ends_with(&["_id", "_size", "_count", "_index", "_version", "_rank"]) {
        Role::Label
    } else {
        Role::None
    }
}
