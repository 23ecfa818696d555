#include "engine/files/wav.hpp"

#include <sndfile.hh>

#include "engine/base/file.hpp"

namespace wt {

void write_wav(const std::filesystem::path& path, std::span<const float> samples, int rate) {
    write_through(path, [&](const std::filesystem::path& draft) {
        SndfileHandle file(draft.string(), SFM_WRITE, static_cast<int>(SF_FORMAT_WAV) | SF_FORMAT_PCM_16, 1, rate);
        return file.error() == 0 && file.write(samples.data(), std::ssize(samples)) == std::ssize(samples);
    });
}

}  // namespace wt
