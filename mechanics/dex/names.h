// Names and ids of everything in the dex, and the way back from a name.

#ifndef POKEROUND_MECHANICS_DEX_NAMES_H_
#define POKEROUND_MECHANICS_DEX_NAMES_H_

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/dex/dex.h"

namespace pokeround {
namespace internal {

template <typename T, typename... Choices>
concept AnyOf = (std::same_as<T, Choices> || ...);

}  // namespace internal

template <typename T>
concept Named =
    internal::AnyOf<T, Species, Move, Ability, Item, Nature, Type, Stat, Gender,
                    Category, Game, Status, Volatile, SlotCondition,
                    SideCondition, FieldCondition, Weather, Terrain>;

// The display name, such as "Will-O-Wisp"; "" for kNone and for a value that
// has no name.
template <Named T>
std::string_view NameOf(T value);

// Showdown's id, such as "willowisp"; "" for kNone.
template <Named T>
std::string_view IdOf(T value);

// The letters and digits of UTF-8 `text`, in lower case and without accents.
std::string ToId(std::string_view text);

// Finds a value by its name, its id or a common alias, compared by ToId. Any
// other text, the empty one too, is an InvalidArgument error that suggests the
// nearest name. Whether a given game has the value is for its Dex to say.
template <Named T>
absl::StatusOr<T> Lookup(std::string_view name);

namespace internal {

// Showdown's short names, such as "Lando-T" and "Scarf".
enum class Nicknames : bool { kNot, kToo };

// Lookup without the cost of an error's suggestion.
template <Named T>
std::optional<T> FindName(std::string_view name,
                          Nicknames nicknames = Nicknames::kToo);

template <typename T>
concept Extensible = AnyOf<T, Species, Move, Ability, Item, Volatile>;

// Gives `name` a spare value for the rest of the process, or returns the one
// that it has. A built-in name is an error. Safe to call from any thread.
template <Extensible T>
absl::StatusOr<T> AddName(std::string_view name);

}  // namespace internal

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DEX_NAMES_H_
