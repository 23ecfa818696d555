// The processes that share one run, if an MPI launcher started this one. Otherwise it is alone, and MPI is
// never started. All must call the functions that talk, in the same order.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "kernels/lattice.hpp"

namespace wt::mpi {

// Before anything else. Each process takes its share of its machine's cores.
void join();
void leave();
// After a failure, in place of leave(). Prints the message, once if all have the same, and stops every process.
void give_up(const std::string& message, int status);

int rank();
int size();
// Among those on this machine.
int local_rank();
int local_size();
// The one that writes files and messages.
inline bool leads() { return rank() == 0; }
inline bool has_neighbour(Side side) { return side == low_side ? rank() > 0 : rank() + 1 < size(); }

// Leaves every process with the sums.
void sum(std::span<float> values);
// The first half of each is for the neighbour on the low side, and the second for the other.
void swap_with_neighbours(std::span<const float> outgoing, std::span<float> incoming);
// To the leader, who must receive as many bytes. These two alone concern only a pair of processes.
void send(std::span<const std::byte> bytes);
void receive(int from, std::span<std::byte> bytes);
// `all` has room for what each process gives, in the order of their ranks.
void gather(std::span<const std::byte> own, std::span<std::byte> all);

template <class T>
T merged(const T& own) {
    std::vector<T> all(size());
    gather(std::as_bytes(std::span(&own, 1)), std::as_writable_bytes(std::span(all)));
    T total;
    for (const T& part : all) total.merge(part);
    return total;
}

}  // namespace wt::mpi
