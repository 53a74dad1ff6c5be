// All that the author of a plugin needs.

#ifndef POKEROUND_MECHANICS_PLUGINS_KIT_H_
#define POKEROUND_MECHANICS_PLUGINS_KIT_H_

// IWYU pragma: begin_exports
#include "mechanics/dex/names.h"
#include "mechanics/effects/kit.h"
#include "mechanics/plugins/plugin.h"
#include "mechanics/plugins/registry.h"
// IWYU pragma: end_exports

// What the built-in effects share; mechanics/effects/kit.h describes each.
namespace pokeround::kit {

using internal::AddSecondary;
using internal::BeImmune;
using internal::CannotMove;
using internal::ClearHazards;
using internal::ClearScreens;
using internal::Culprit;
using internal::HandOver;
using internal::kFifthMore;
using internal::kQuarterMore;
using internal::kTenthMore;
using internal::kThirdMore;
using internal::OnAnyHit;
using internal::OnEntry;
using internal::OneStat;
using internal::PreventDrops;
using internal::Touches;

// The released name of BeImmune.
inline void Shrug(TryHit& e) { BeImmune(e); }

}  // namespace pokeround::kit

#endif  // POKEROUND_MECHANICS_PLUGINS_KIT_H_
