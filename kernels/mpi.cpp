#include "kernels/mpi.hpp"

#include <omp.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

#include "kernels/cpu/system.hpp"

#if WT_HAS_MPI
#include <mpi.h>
#endif

namespace wt::mpi {
namespace {

struct Place {
    int rank = 0, size = 1, local_rank = 0, local_size = 1;
    bool joined = false;
} place;

// As Open MPI, MPICH and Slurm tell it.
bool is_launched() {
    const auto names = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMIX_RANK"};
    return std::ranges::any_of(names, cpu::is_in_environment);
}

void print(const std::string& message) { std::fprintf(stderr, "%s\n", message.c_str()); }

}  // namespace

int rank() { return place.rank; }
int size() { return place.size; }
int local_rank() { return place.local_rank; }
int local_size() { return place.local_size; }

#if WT_HAS_MPI
namespace {

MPI_Comm failures = MPI_COMM_NULL;  // apart from the talk that a failure has broken off

// A launcher that has not bound this process to cores of its own leaves them to be shared.
void share_cores() {
    if (cpu::is_in_environment("OMP_NUM_THREADS")) return;
    const int share = cpu::online_cores() / place.local_size;
    omp_set_num_threads(std::clamp(share, 1, omp_get_num_procs()));
}

bool have_all_failed() {
    using Clock = std::chrono::steady_clock;
    MPI_Request request{};
    MPI_Ibarrier(failures, &request);
    int done = 0;
    for (const auto end = Clock::now() + std::chrono::seconds(2); done == 0 && Clock::now() < end;) {
        MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return done != 0;
}

}  // namespace

void join() {
    if (!is_launched()) return;
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
    place.joined = true;
    MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place.size);
    MPI_Comm_dup(MPI_COMM_WORLD, &failures);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &place.local_rank);
    MPI_Comm_size(machine, &place.local_size);
    MPI_Comm_free(&machine);
    share_cores();
}

void leave() {
    if (std::exchange(place.joined, false)) MPI_Finalize();
}

void give_up(const std::string& message, int status) {
    if (place.size == 1) {
        print(message);
    } else if (have_all_failed()) {
        int length = static_cast<int>(message.size());
        MPI_Bcast(&length, 1, MPI_INT, 0, failures);
        std::string leaders = message;
        leaders.resize(length);
        MPI_Bcast(leaders.data(), length, MPI_CHAR, 0, failures);
        if (leads() || message != leaders) print(message);
    } else {
        print(message + " (in process " + std::to_string(place.rank + 1) + " of " + std::to_string(place.size) +
              "; all are stopped)");
        MPI_Abort(MPI_COMM_WORLD, status);
    }
    leave();
}

void sum(std::span<float> values) {
    if (place.size > 1)
        MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
}

void swap_with_neighbours(std::span<const float> outgoing, std::span<float> incoming) {
    const int count = static_cast<int>(outgoing.size() / 2);
    std::array<MPI_Request, 4> requests{};
    for (const Side side : {low_side, high_side}) {
        const int other = has_neighbour(side) ? place.rank + (side == low_side ? -1 : 1) : MPI_PROC_NULL;
        const std::size_t at = side == low_side ? 0 : count;
        MPI_Irecv(&incoming[at], count, MPI_FLOAT, other, 0, MPI_COMM_WORLD, &requests[side]);
        MPI_Isend(&outgoing[at], count, MPI_FLOAT, other, 0, MPI_COMM_WORLD, &requests[2 + side]);
    }
    MPI_Waitall(requests.size(), requests.data(), MPI_STATUSES_IGNORE);
}

// In pieces, since MPI counts in ints.
constexpr std::size_t longest_message = std::size_t{1} << 30U;

void send(std::span<const std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += longest_message)
        MPI_Send(&bytes[at], static_cast<int>(std::min(bytes.size() - at, longest_message)), MPI_BYTE, 0, 1,
                 MPI_COMM_WORLD);
}

void receive(int from, std::span<std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += longest_message)
        MPI_Recv(&bytes[at], static_cast<int>(std::min(bytes.size() - at, longest_message)), MPI_BYTE, from, 1,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

#else

void join() {
    if (is_launched())
        throw std::runtime_error(
            "this build has no MPI; build it with -DWAVETANK_MPI=ON, or run it without a launcher");
}
void leave() {}
void give_up(const std::string& message, int /*status*/) { print(message); }
void sum(std::span<float> /*values*/) {}
void send(std::span<const std::byte> /*bytes*/) {}
void receive(int /*from*/, std::span<std::byte> /*bytes*/) {}
void swap_with_neighbours(std::span<const float> /*outgoing*/, std::span<float> /*incoming*/) {}

#endif

void gather(std::span<const std::byte> own, std::span<std::byte> all) {
    std::ranges::copy(own, all.begin());
#if WT_HAS_MPI
    const int bytes = static_cast<int>(own.size());
    if (place.size > 1) MPI_Allgather(own.data(), bytes, MPI_BYTE, all.data(), bytes, MPI_BYTE, MPI_COMM_WORLD);
#endif
}

}  // namespace wt::mpi
