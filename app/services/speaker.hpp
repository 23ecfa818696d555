// The default audio device, through PortAudio.
#pragma once

#include <functional>
#include <span>

namespace wt {

// It plays for as long as it lives.
class Speaker {
public:
    // `render` fills one channel with samples from -1 to 1, on another thread. Throws a std::runtime_error that says
    // why, if there is no device to play on.
    Speaker(int rate, std::function<void(std::span<float>)> render);
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

private:
    std::function<void(std::span<float>)> render_;
};

}  // namespace wt
