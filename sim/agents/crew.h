// Threads that last from call to call. Starting them anew would take about as
// long as their share of a batch's step.

#ifndef POKEROUND_SIM_AGENTS_CREW_H_
#define POKEROUND_SIM_AGENTS_CREW_H_

#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"

namespace pokeround::internal {

// Threads start on first use, and a copy starts its own.
class Crew {
 public:
  Crew() = default;
  Crew(const Crew&) {}
  Crew& operator=(const Crew&) { return *this; }
  ~Crew() { ForgetIfForked(); }

  // Calls `work` on the caller's thread, and on up to `helpers` others if they
  // wake before that call returns. So each call must take on whatever is left.
  void Run(int helpers, absl::FunctionRef<void()> work) {
    ForgetIfForked();
    if (room_ == nullptr) room_ = std::make_unique<Room>();
    room_->Run(helpers, work);
  }

 private:
  class Room {
   public:
    ~Room() {
      Offer(kClosing, nullptr);
      for (std::thread& thread : threads_) thread.join();
    }

    bool inherited() const { return getpid() != process_; }

    void Run(int helpers, absl::FunctionRef<void()> work) {
      try {
        while (std::ssize(threads_) < helpers)
          threads_.emplace_back([this] { Help(); });
      } catch (const std::system_error&) {
        // Fewer threads do the same work.
      }
      Offer(helpers, &work);
      work();
      Offer(0, nullptr);
      // They are at their last pieces, which end sooner than a sleep would.
      while (busy_ != 0) std::this_thread::yield();
    }

   private:
    static constexpr int kClosing = -1;

    void Offer(int places, const absl::FunctionRef<void()>* work) {
      {
        const std::lock_guard lock(mutex_);
        places_ = places;
        work_ = work;
      }
      if (places != 0) offered_.notify_all();
    }

    void Help() {
      for (;;) {
        std::unique_lock lock(mutex_);
        offered_.wait(lock, [&] { return places_ != 0; });
        if (places_ == kClosing) return;
        --places_;
        ++busy_;
        const absl::FunctionRef<void()> work = *work_;
        lock.unlock();
        work();
        --busy_;
      }
    }

    const pid_t process_ = getpid();
    std::mutex mutex_;
    std::condition_variable offered_;
    int places_ = 0;
    const absl::FunctionRef<void()>* work_ = nullptr;
    std::atomic<int> busy_ = 0;
    std::vector<std::thread> threads_;
  };

  // The child of a fork has none of the threads, and must not wait for them.
  void ForgetIfForked() {
    if (room_ != nullptr && room_->inherited()) std::ignore = room_.release();
  }

  std::unique_ptr<Room> room_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_CREW_H_
