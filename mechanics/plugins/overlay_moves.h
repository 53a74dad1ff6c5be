// What an overlay may do to a move.

#ifndef POKEROUND_MECHANICS_PLUGINS_OVERLAY_MOVES_H_
#define POKEROUND_MECHANICS_PLUGINS_OVERLAY_MOVES_H_

#include "mechanics/dex/dex.h"
#include "mechanics/plugins/overlay_entry.h"
#include "mechanics/plugins/plugin.h"

namespace pokeround::internal {

void Change(OverlayEntry& entry, PluginBuilder& plugin, Move id, bool is_new);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_PLUGINS_OVERLAY_MOVES_H_
