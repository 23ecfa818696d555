// libFuzzer's entry, for the sample that WAVETANK_FUZZ names. Without that, it lists them.
#include <fmt/format.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"

namespace {

std::filesystem::path path;

}  // namespace

// The last argument is the folder of the corpus, which gets the sample as its seed.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {  // NOLINT(readability-identifier-naming)
    static const wt::test::TempFolder folder;
    const char* wanted = std::getenv("WAVETANK_FUZZ");
    for (const auto& [name, bytes] : wt::test::sample_files()) {
        if (wanted == nullptr) fmt::print("{}\n", name);
        if (wanted == nullptr || name != wanted) continue;
        path = folder / name;
        if (const std::filesystem::path corpus = (*arguments)[*count - 1]; is_directory(corpus))
            wt::test::write_text(corpus / "seed", bytes);
    }
    if (path.empty()) std::exit(0);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {  // NOLINT(readability-identifier-naming)
    wt::test::write_text(path, {data, size});
    try {
        wt::test::parse({path});
    } catch (const wt::InputError&) {
        return 0;
    }
    return 0;
}
