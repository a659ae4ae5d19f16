//! Which API a word names.

use gpuerr::Domain::{self, *};
use std::sync::LazyLock;

/// The domains that a mention may mean, likeliest first.
pub type Domains = &'static [Domain];

pub const ANY_CUDA: Domains = &[Cudart, Cuda, CudartLegacy];
const RUNTIME: Domains = &[Cudart, CudartLegacy];
const DRIVER: Domains = &[Cuda];

/// Words start with a domain's id, or else with one of these.
const OTHER_PREFIXES: &[(&str, Domains)] = &[
    ("cuda", ANY_CUDA),
    ("cudart", RUNTIME),
    ("cu", DRIVER),
    ("curesult", DRIVER),
    ("cuvid", DRIVER),
    ("cu_file", &[Cufile]),
    ("nvptxcompile", &[Nvptxcompiler]),
    ("rccl", &[Nccl]),
    ("amd_comgr", &[Comgr]),
    ("zes", &[Ze]),
    ("zet", &[Ze]),
];

/// Names that count anywhere inside a word, as in `ggml_vulkan` or `THCudaCheck`.
const INSIDE_WORDS: &[(&str, Domains)] = &[
    ("cuda", ANY_CUDA),
    ("cublas", &[Cublas]),
    ("cudnn", &[Cudnn]),
    ("_hip", &[Hip]),
    ("nvml", &[Nvml]),
    ("opencl", &[Cl]),
    ("vulkan", &[Vk]),
];

/// How much a mention says about a status on its line, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// In a path or a version, or a word that only hints at the API.
    Passing,
    /// The API's name: `cuBLAS`.
    Named,
    /// One of its functions or types: `cublasSgemm`.
    Call,
    /// Its name for success, which the status was compared with, or the user's choice.
    Certain,
}

#[derive(Clone, Copy, Debug)]
pub struct Api {
    pub domains: Domains,
    pub weight: Weight,
}

pub fn only(domain: Domain) -> Domains {
    std::slice::from_ref(&Domain::ALL[domain as usize])
}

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
        ("rocr", _) => named(&[Hsa]),
        ("ocl", _) => named(&[Cl]),
        // The usual name of a VkResult variable. In capitals it is virtual reality.
        ("vr", _) if word == lower => named(&[Vk]),
        ("cu" | "cuh" | "gpu", _) => hinted(ANY_CUDA),
        ("enqueue" | "ndrange", _) => hinted(&[Cl]),
        ("swapchain" | "dxvk" | "vkd3d", _) => hinted(&[Vk]),
        ("rocdevice" | "rocvirtual", _) => hinted(&[Hsa]),
        _ => by_prefix(word, lower).or_else(|| named(inside(lower)?)),
    }
}

fn by_prefix(word: &str, lower: &str) -> Option<Api> {
    static PREFIXES: LazyLock<Starts> = LazyLock::new(|| {
        let ids = Domain::ALL.iter().map(|&domain| (domain.id(), only(domain)));
        Starts::new(OTHER_PREFIXES.iter().copied().chain(ids))
    });
    let (prefix, domains) = PREFIXES.longest(lower)?;
    let rest = &word.as_bytes()[prefix.len()..];
    // Ordinary words start with "cl" or "hip" too, so a short prefix needs a clear end.
    let is_long = prefix.len() >= 4;
    let is_camel_case = rest.first().is_some_and(u8::is_ascii_uppercase) && has_both_cases(rest);
    let is_snake_case = rest.starts_with(b"_");

    let is_function_name = match domains {
        [Hsa | Rocblas | Comgr] => is_snake_case,
        _ => is_camel_case || (is_long && has_both_cases(rest) && !rest.contains(&b'_')),
    };
    if is_function_name && word.starts_with(|first: char| first.is_ascii_lowercase()) {
        let domains = if domains == ANY_CUDA { RUNTIME } else { domains };
        return Some(Api { domains, weight: Weight::Call });
    }
    let is_named = is_long || rest.is_empty() || is_camel_case || (is_snake_case && prefix != "cu");
    is_named.then_some(Api { domains, weight: Weight::Named })
}

pub fn has_both_cases(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_lowercase) && text.iter().any(u8::is_ascii_uppercase)
}

fn inside(lower: &str) -> Option<Domains> {
    static NAMES: LazyLock<Starts> = LazyLock::new(|| Starts::new(INSIDE_WORDS.iter().copied()));
    let names = &*NAMES;
    (1..lower.len()).find_map(|at| Some(names.longest(&lower[at - 1..])?.1))
}

/// Prefixes, filed under their first two letters so that most words are dismissed at once.
struct Starts(Vec<Vec<(&'static str, Domains)>>);

impl Starts {
    /// Of two equal prefixes, the first counts.
    fn new(prefixes: impl Iterator<Item = (&'static str, Domains)>) -> Self {
        let mut files = vec![Vec::new(); 32 * 32];
        for entry in prefixes {
            let file: &mut Vec<_> = &mut files[Self::file(entry.0)];
            file.push(entry);
            file.sort_by_key(|(prefix, _)| std::cmp::Reverse(prefix.len()));
        }
        Self(files)
    }

    fn file(text: &str) -> usize {
        text.bytes().take(2).fold(0, |file, letter| file * 32 + usize::from(letter % 32))
    }

    fn longest(&self, text: &str) -> Option<(&'static str, Domains)> {
        self.0[Self::file(text)].iter().copied().find(|(prefix, _)| text.starts_with(prefix))
    }
}
