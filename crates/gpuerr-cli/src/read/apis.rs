//! Which API a word names.

use gpuerr::Domain::{self, *};

/// The domains that a mention may mean, likeliest first.
pub type Domains = &'static [Domain];

pub const ANY_CUDA: Domains = &[Cudart, Cuda, CudartLegacy];
pub const RUNTIME: Domains = &[Cudart, CudartLegacy];
pub const DRIVER: Domains = &[Cuda];

/// How much a mention says about a status on its line, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// In a path or a version, or a word that only hints at the API.
    Passing,
    /// The API's name: `cuBLAS`.
    Named,
    /// One of its functions or types: `cublasSgemm`.
    Call,
    /// Its name for success, which the status was compared with.
    Success,
}

#[derive(Clone, Copy, Debug)]
pub struct Api {
    pub domains: Domains,
    pub weight: Weight,
}

/// How the API's functions start. A longer prefix comes before a shorter one that it starts with.
#[rustfmt::skip]
const PREFIXES: &[(&str, Domains)] = &[
    ("cudart", RUNTIME), ("cudnn", &[Cudnn]), ("cuda", ANY_CUDA), ("cublas", &[Cublas]), ("cufft", &[Cufft]),
    ("curand", &[Curand]), ("cusolver", &[Cusolver]), ("cusparse", &[Cusparse]), ("cufile", &[Cufile]),
    ("cu_file", &[Cufile]), ("cupti", &[Cupti]), ("cuvid", DRIVER), ("curesult", DRIVER), ("cu", DRIVER), ("cl", &[Cl]),
    ("nccl", &[Nccl]), ("nvml", &[Nvml]), ("nvrtc", &[Nvrtc]), ("nvjitlink", &[Nvjitlink]), ("nvvm", &[Nvvm]),
    ("nvptxcompile", &[Nvptxcompiler]), ("nvfatbin", &[Nvfatbin]), ("hipblas", &[Hipblas]), ("hipfft", &[Hipfft]),
    ("hiprand", &[Hiprand]), ("hipsolver", &[Hipsolver]), ("hipsparse", &[Hipsparse]), ("hiprtc", &[Hiprtc]),
    ("hip", &[Hip]), ("hsa", &[Hsa]), ("rocblas", &[Rocblas]), ("rccl", &[Nccl]), ("amd_comgr", &[Comgr]),
    ("vk", &[Vk]), ("zes", &[Ze]), ("zet", &[Ze]), ("ze", &[Ze]), ("ur", &[Ur]),
];

/// Names that count anywhere inside a word, as in `ggml_vulkan` or `THCudaCheck`.
const INSIDE_WORDS: &[(&str, Domains)] = &[
    ("cudnn", &[Cudnn]),
    ("cublas", &[Cublas]),
    ("nvml", &[Nvml]),
    ("opencl", &[Cl]),
    ("vulkan", &[Vk]),
    ("cuda", ANY_CUDA),
];

/// `lower` is `word` in lower case, and `next` is the word after it in lower case.
pub fn api(word: &str, lower: &str, next: &str) -> Option<Api> {
    let named = |domains| Some(Api { domains, weight: Weight::Named });
    let hinted = |domains| Some(Api { domains, weight: Weight::Passing });
    match (lower, next) {
        ("cuda", "driver" | "drv") | ("nvcuda" | "libcuda", _) => named(&[Cuda, Cudart]),
        ("cuda", "runtime") => named(RUNTIME),
        ("driver", "api") => named(DRIVER),
        ("gpuassert", _) => named(ANY_CUDA),
        ("level", "zero") | ("level_zero" | "levelzero" | "l0", _) => named(&[Ze]),
        ("unified", "runtime") => named(&[Ur]),
        ("rocm", _) => named(&[Hip]),
        ("comgr", _) => named(&[Comgr]),
        ("rocr", _) => named(&[Hsa]),
        ("rocdevice" | "rocvirtual", _) => hinted(&[Hsa]),
        ("ocl", _) => named(&[Cl]),
        ("vr", _) => named(&[Vk]),
        ("cu" | "cuh" | "gpu", _) => hinted(ANY_CUDA),
        ("enqueue" | "ndrange", _) => hinted(&[Cl]),
        ("swapchain" | "dxvk" | "vkd3d", _) => hinted(&[Vk]),
        _ => by_prefix(word, lower).or_else(|| {
            let inside = INSIDE_WORDS.iter().find(|(name, _)| contains(lower, name));
            inside.and_then(|&(_, domains)| named(domains))
        }),
    }
}

fn contains(word: &str, name: &str) -> bool {
    word.as_bytes().windows(name.len()).any(|window| window == name.as_bytes())
}

fn by_prefix(word: &str, lower: &str) -> Option<Api> {
    let &(prefix, domains) = PREFIXES.iter().find(|(prefix, _)| lower.starts_with(prefix))?;
    let rest = &word.as_bytes()[prefix.len()..];
    let is_short = prefix.len() < 4;
    let starts_in_lower_case = word.as_bytes()[0].is_ascii_lowercase();
    let is_camel_case = matches!(rest, [b'A'..=b'Z', b'a'..=b'z' | b'L', ..]);

    let is_call = starts_in_lower_case
        && match domains {
            [Hsa | Rocblas | Comgr] => rest.starts_with(b"_"),
            _ => is_camel_case || (!is_short && rest.iter().any(u8::is_ascii_lowercase) && rest.iter().any(u8::is_ascii_uppercase) && !rest.contains(&b'_')),
        };
    if is_call {
        let domains = if domains == ANY_CUDA { RUNTIME } else { domains };
        return Some(Api { domains, weight: Weight::Call });
    }
    let is_named = !is_short || rest.is_empty() || is_camel_case || (rest.starts_with(b"_") && prefix != "cu");
    is_named.then_some(Api { domains, weight: Weight::Named })
}
