#include "app/services/speaker.hpp"

#include <portaudio.h>

#include <stdexcept>
#include <string>

namespace wt {

Speaker::Speaker(int rate, std::function<void(std::span<float>)> render) : render_(std::move(render)) {
    const auto fill = [](const void* /*input*/, void* output, unsigned long count,
                         const PaStreamCallbackTimeInfo* /*times*/, PaStreamCallbackFlags /*flags*/,
                         void* speaker) -> int {
        static_cast<Speaker*>(speaker)->render_({static_cast<float*>(output), count});
        return paContinue;
    };
    PaError error = Pa_Initialize();
    const bool has_device = error == paNoError && Pa_GetDefaultOutputDevice() != paNoDevice;
    PaStream* stream = nullptr;
    if (has_device)
        error = Pa_OpenDefaultStream(&stream, 0, 1, paFloat32, rate, paFramesPerBufferUnspecified, fill, this);
    if (has_device && error == paNoError) error = Pa_StartStream(stream);
    if (has_device && error == paNoError) return;
    Pa_Terminate();
    throw std::runtime_error(has_device ? std::string("The audio device cannot play: ") + Pa_GetErrorText(error)
                                        : "There is no audio device");
}

// This also closes the stream.
Speaker::~Speaker() { Pa_Terminate(); }

}  // namespace wt
