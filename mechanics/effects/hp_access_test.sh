#!/bin/bash
# Built-in rules must ask Position and the events about HP and damage. A number
# that is read from the state is only one of many while odds are worked out.
set -euo pipefail
raw='(\.|->)(hp|foe_damage|total_damage)\b( *[^ (=]| *==|$)|full_hp\(|(hit\(\)|on\([a-z_.]+\))\.damage'
raw+='|(mon|self|user|target)(\.|->)HpAtMost'
(($# > 40)) || { echo "only $# files were given"; exit 1; }
if grep -nE "$raw" "$@"; then
  echo "Use Position's Hp, HpAtMost, FullHp or FoeDamage, or the event's damage()."
  exit 1
fi
# Nor may a query get hold of a Pokémon that it could change.
if grep -nE 'battle\.(Actives|ForEachActive|Standing|FoesOf|AllyOf|Find|AtLocation)\(' "$@"; then
  echo "Use Position's OnField, Foes or Ally."
  exit 1
fi
