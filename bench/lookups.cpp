// Times each look-up beside its peers, through function pointers.
// usage: lookups LIBGPUERR LIBCUDA LIBCUDART RUST_LIBRARY SWITCH_LIBRARY EMPTY_LIBRARY
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <gpuerr.hpp>
#include <random>
#include <string>
#include <vector>

namespace {

using by_code = const char *(*)(int);
using codes = std::vector<int>;

// Too many for the branch predictor to learn.
constexpr size_t CALLS = 1 << 16;
constexpr int ROUNDS = 41;
char **paths;
enum library { GPUERR = 1, CUDA, CUDART, RUST, SWITCHES, EMPTY };

template <class Function> Function load(library from, const std::string &name)
{
    void *handle = dlopen(paths[from], RTLD_NOW);
    void *symbol = handle ? dlsym(handle, name.c_str()) : nullptr;
    if (!symbol) {
        std::fprintf(stderr, "%s\n", dlerror());
        std::exit(1);
    }
    return reinterpret_cast<Function>(symbol);
}

template <class Work> double nanoseconds(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> samples)
{
    std::sort(samples.begin(), samples.end());
    return samples[samples.size() / 2];
}

// Out of line and aligned, so that every loop is laid out alike.
template <class Input, class Call>
__attribute__((noinline, aligned(64))) double per_call(const std::vector<Input> &inputs, Call call)
{
    std::vector<double> rounds;
    for (int round = 0; round < ROUNDS; ++round) {
        rounds.push_back(nanoseconds([&] {
            for (const Input &input : inputs) {
                const auto result = call(input);
                __asm__ volatile("" : : "r"(result));
            }
        }));
    }
    return median(rounds) / static_cast<double>(inputs.size());
}

void row(const std::string &what, double ours, const char *peer, double theirs)
{
    std::printf("%-44s %9.2f ns   %-22s %10.2f ns %7.2fx\n", what.c_str(), ours, peer, theirs, theirs / ours);
}

template <class Item> std::vector<Item> shuffled(const std::vector<Item> &items, size_t count = CALLS)
{
    std::mt19937 random(1);
    std::vector<Item> result(count, items[0]);
    std::generate(result.begin(), result.end(), [&] { return items[random() % items.size()]; });
    return result;
}

codes known(gpuerr_domain domain)
{
    codes all;
    for (int32_t code; gpuerr_code_at(domain, all.size(), &code);)
        all.push_back(code);
    return all;
}

void one_domain(gpuerr_domain domain)
{
    const std::string id = gpuerr_domain_id(domain), prefix = "gpuerr_" + id;
    const codes mixed = shuffled(known(domain)), repeated(CALLS, known(domain)[20]);
    const codes unknown = shuffled(codes{-31337, 4242, 555, 1 << 20, -777, 95, 20001, 1 << 30});
    const auto string = load<by_code>(GPUERR, prefix + "_string"), name = load<by_code>(GPUERR, prefix + "_name");
    const auto by_switch = load<by_code>(SWITCHES, "switch_" + id);
    const double ours = per_call(mixed, string), theirs = per_call(mixed, by_switch);

    row(prefix + "_string", ours, "an empty call", per_call(mixed, load<by_code>(EMPTY, "empty_call")));
    row(prefix + "_string", ours, "a switch", theirs);
    row(prefix + "_name", per_call(mixed, name), "a switch", theirs);
    row(prefix + "_string, one code", per_call(repeated, string), "a switch", per_call(repeated, by_switch));
    row(prefix + "_string, unknown codes", per_call(unknown, string), "a switch", per_call(unknown, by_switch));
    if (domain == GPUERR_DOMAIN_CUDA) {
        const auto vendor = load<gpuerr_lookup_fn>(CUDA, "cuGetErrorString");
        const char *text;
        row(prefix + "_string", ours, "cuGetErrorString", per_call(mixed, [&](int code) { return vendor(code, &text); }));
    } else if (domain == GPUERR_DOMAIN_CUDART) {
        row(prefix + "_string", ours, "cudaGetErrorString", per_call(mixed, load<by_code>(CUDART, "cudaGetErrorString")));
    }
}

template <class Result> void with_domain(const char *function, gpuerr_domain domain)
{
    const std::string id = gpuerr_domain_id(domain);
    const codes mixed = shuffled(known(domain));
    const auto ours = load<Result (*)(int, int)>(GPUERR, function);
    row(function + ("(" + id + ")"), per_call(mixed, [=](int code) { return ours(domain, code); }),
        "a switch", per_call(mixed, load<by_code>(SWITCHES, "switch_" + id)));
}

void format_and_names()
{
    std::vector<gpuerr::status> all;
    std::vector<const char *> names;
    for (gpuerr_domain domain = 0; domain < gpuerr_domain_count(); ++domain) {
        for (int code : known(domain)) {
            all.emplace_back(domain, code);
            names.push_back(all.back().name());
        }
    }
    struct sample { gpuerr::status status; const char *name, *message; };
    for (const bool is_mixed : {false, true}) {
        std::vector<sample> samples;
        for (const auto &status : all)
            if (is_mixed || status.domain() == GPUERR_DOMAIN_CUDA)
                samples.push_back({status, status.name(), status.message()});
        samples = shuffled(samples);
        char text[GPUERR_FORMAT_MAX];
        row(is_mixed ? "gpuerr_format, all domains mixed" : "gpuerr_format(cuda)",
            per_call(samples, [&](const sample &s) { return gpuerr_format(text, sizeof text, s.status.domain(), s.status.code()); }),
            "snprintf", per_call(samples, [&](const sample &s) {
                return std::snprintf(text, sizeof text, "%s (%d): %s", s.name, s.status.code(), s.message);
            }));
    }

    const auto wanted = shuffled(names, CALLS / 16);
    row("gpuerr_from_name", per_call(wanted, [](const char *name) { return gpuerr_from_name(name, nullptr, nullptr); }),
        "a strcmp scan", per_call(wanted, [&](const char *name) {
            return *std::find_if(names.begin(), names.end(), [=](const char *own) { return !std::strcmp(own, name); });
        }));
}

// These are direct calls, as each language's users write them.
void other_languages()
{
    const codes mixed = shuffled(known(GPUERR_DOMAIN_CL));
    const auto rust = [&](const char *function) {
        const auto loop = load<void (*)(const int *)>(RUST, function);
        return per_call(std::vector<const int *>{mixed.data()}, [=](const int *all) { return loop(all), 0; }) / CALLS;
    };
    const double c_name = per_call(mixed, [](int code) { return gpuerr_cl_name(code); });
    const double c_string = per_call(mixed, [](int code) { return gpuerr_string(GPUERR_DOMAIN_CL, code); });

    row("gpuerr_cl_name", c_name, "cl3's error_text", rust("cl3_error_texts"));
    row("Rust: ClStatus::name", rust("rust_cl_names"), "cl3's error_text", rust("cl3_error_texts"));
    row("Rust: ClStatus::name", rust("rust_cl_names"), "gpuerr_cl_name", c_name);
    row("Rust: Status::message", rust("rust_messages"), "gpuerr_string", c_string);
    row("C++: status::message", per_call(mixed, [](int code) { return gpuerr::status(GPUERR_DOMAIN_CL, code).message(); }),
        "gpuerr_string", c_string);
}

// Runs in a new process, where the library has never been loaded.
void first_call(library from)
{
    const char *text;
    std::printf("%f\n", nanoseconds([&] {
        if (from == CUDA)
            load<gpuerr_lookup_fn>(from, "cuGetErrorString")(700, &text);
        else
            load<by_code>(from, from == GPUERR ? "gpuerr_cuda_string" : "empty_call")(700);
    }));
}

double in_new_processes(library from)
{
    std::string command;
    for (int path = 0; path <= EMPTY; ++path)
        command += std::string("'") + paths[path] + "' ";
    std::vector<double> samples(5 * ROUNDS);
    for (double &sample : samples) {
        FILE *child = popen((command + std::to_string(from)).c_str(), "r");
        if (!child || std::fscanf(child, "%lf", &sample) != 1 || pclose(child) != 0)
            std::exit(1);
    }
    return median(samples);
}

} // namespace

int main(int argc, char **argv)
{
    paths = argv;
    if (argc == EMPTY + 2)
        return first_call(static_cast<library>(std::atoi(argv[EMPTY + 1]))), 0;
    if (argc != EMPTY + 1)
        return 2;

    const double loading = in_new_processes(GPUERR);
    row("dlopen and the first call", loading, "libcuda", in_new_processes(CUDA));
    row("dlopen and the first call", loading, "an empty library", in_new_processes(EMPTY));
    for (gpuerr_domain domain = 0; domain < gpuerr_domain_count(); ++domain)
        if (known(domain).size() >= 50)
            one_domain(domain);
    for (gpuerr_domain domain : {GPUERR_DOMAIN_CUDA, GPUERR_DOMAIN_CL, GPUERR_DOMAIN_VK}) {
        for (const char *function : {"gpuerr_string", "gpuerr_name", "gpuerr_hint"})
            with_domain<const char *>(function, domain);
        with_domain<gpuerr_kind>("gpuerr_kind_of", domain);
        with_domain<uint32_t>("gpuerr_flags", domain);
        with_domain<bool>("gpuerr_is_error", domain);
        with_domain<bool>("gpuerr_is_known", domain);
    }
    format_and_names();
    other_languages();
}
