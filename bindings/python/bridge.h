// What the parts of the extension share: errors, bytes and Ctrl-C.

#ifndef POKEROUND_BINDINGS_PYTHON_BRIDGE_H_
#define POKEROUND_BINDINGS_PYTHON_BRIDGE_H_

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstring>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/rules/effect.h"
#include "nanobind/nanobind.h"
#include "nanobind/stl/array.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/pair.h"
#include "nanobind/stl/string.h"
#include "nanobind/stl/string_view.h"
#include "nanobind/stl/tuple.h"
#include "nanobind/stl/vector.h"

namespace pokeround::python {

namespace nb = nanobind;

// Becomes pokeround.Error.
struct Error : std::runtime_error {
  explicit Error(const absl::Status& status)
      : runtime_error(std::string(status.message())), status(status) {}
  explicit Error(std::string_view cause)
      : Error(absl::InvalidArgumentError(cause)) {}

  absl::Status status;
};

inline void Check(const absl::Status& status) {
  if (!status.ok()) throw Error(status);
}

template <typename T>
T Check(absl::StatusOr<T> result) {
  Check(result.status());
  return *std::move(result);
}

inline nb::bytes Bytes(std::string_view text) {
  return nb::bytes(text.data(), text.size());
}
inline std::string_view Text(const nb::bytes& bytes) {
  return {bytes.c_str(), bytes.size()};
}

// Pickles hold plain structs as they are, behind a mark of the dex's numbering.
template <typename T>
nb::bytes Freeze(const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  return Bytes(std::to_string(Effect::Count()) +
               std::string(reinterpret_cast<const char*>(&value), sizeof(T)));
}

template <typename T>
bool IsOfThisVersion(const nb::bytes& bytes) {
  const std::string mark = std::to_string(Effect::Count());
  return bytes.size() == mark.size() + sizeof(T) &&
         Text(bytes).starts_with(mark);
}

template <typename T>
T Thaw(const nb::bytes& bytes) {
  if (!IsOfThisVersion<T>(bytes))
    throw Error("the pickle is from another version of pokeround");
  T value;
  std::memcpy(&value, bytes.c_str() + bytes.size() - sizeof(T), sizeof(T));
  return value;
}

// Once Python has begun to exit, it ends a daemon thread that asks for the GIL
// by unwinding its stack, which C++ frames do not survive. Such a thread stops
// here until the process is gone, as Python 3.14 has it do.
[[noreturn]] inline void WaitForExit() {
  for (;;) pause();
}

class ReleasedGil {
 public:
  ReleasedGil() = default;
  ReleasedGil(const ReleasedGil&) = delete;
  ~ReleasedGil() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      WaitForExit();
    }
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

// Long work without the GIL, which comes back to Python now and then.
class WithoutGil {
 public:
  // Raises the first exception of any call back into Python.
  template <typename Work>
  auto Run(Work work) {
    auto result = [&] {
      const ReleasedGil released;
      return work();
    }();
    if (failed_) std::rethrow_exception(failure_);
    return Check(std::move(result));
  }

  // From any thread. False once a call has raised.
  template <typename Call>
  bool InPython(Call call) {
    if (failed_) return false;
    try {
      const PyGILState_STATE gil = PyGILState_Ensure();
      try {
        call();
      } catch (const std::exception&) {
        if (!failed_) failure_ = std::current_exception();
        failed_ = true;
      }
      PyGILState_Release(gil);
    } catch (...) {
      WaitForExit();
    }
    return !failed_;
  }

  // From the caller's thread. Answers signals, and runs `report` with them.
  template <typename Report>
  bool Poll(Report report) {
    const Clock::time_point now = Clock::now();
    if (now - polled_ < std::chrono::milliseconds(50)) return !failed_;
    polled_ = now;
    return InPython([&] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      report();
    });
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point polled_ = Clock::now();
  std::exception_ptr failure_;
  std::atomic<bool> failed_ = false;
};

void DefineBatch(nb::module_& module);
void DefineBattles(nb::module_& module);
void DefineCalculator(nb::module_& module);

}  // namespace pokeround::python

#endif  // POKEROUND_BINDINGS_PYTHON_BRIDGE_H_
