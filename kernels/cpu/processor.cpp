#include <omp.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <string>
#include <string_view>

#include "kernels/cpu/device.hpp"
#include "kernels/cpu/row.hpp"
#include "kernels/cpu/system.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

constexpr std::array<std::string_view, 3> set_names{"baseline", "avx2", "avx512"};

cpu::InstructionSet best_instruction_set() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl")) return cpu::InstructionSet::avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return cpu::InstructionSet::avx2;
#endif
    return cpu::InstructionSet::baseline;
}

}  // namespace

cpu::InstructionSet cpu::instruction_set() {
    const auto index = std::ranges::find(set_names, from_environment("WAVETANK_ISA")) - set_names.begin();
    return std::min(best_instruction_set(), static_cast<InstructionSet>(index));
}

CpuInfo cpu_info() {
    return {omp_get_max_threads(), std::string(set_names[static_cast<std::size_t>(cpu::instruction_set())])};
}

std::function<void()> host_copier(std::size_t bytes) {
    const auto both = std::make_shared<cpu::Device::Buffer<char>>();
    both->resize(2 * bytes);
    return [=] {
#pragma omp parallel
        {
            const std::size_t share = bytes / omp_get_num_threads(), start = share * omp_get_thread_num();
            std::memcpy(both->data() + start, both->data() + bytes + start, share);
        }
    };
}

std::size_t free_host_memory() {
    std::size_t available = std::numeric_limits<std::size_t>::max();
    std::ifstream meminfo("/proc/meminfo");
    for (std::string word; meminfo >> word;) {
        if (std::size_t kilobytes = 0; word == "MemAvailable:" && meminfo >> kilobytes) available = kilobytes * 1024;
    }
    // In a container the machine's figure is not ours to spend.
    if (std::size_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit)
        available = std::min(available, limit);
    return available;
}

}  // namespace wt
