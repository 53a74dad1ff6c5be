// The frame of a log: its opening, its end, and the way from events to lines.

#include "sim/showdown/log.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "mechanics/dex/names.h"
#include "sim/public_formes.h"
#include "sim/public_holdings.h"
#include "sim/showdown/clauses.h"

namespace pokeround::showdown {

using internal::SideId;

namespace {

// Team preview does not tell the formes of these apart.
std::string PreviewDetails(const Dex& dex, const State& state,
                           const Pokemon& mon) {
  const Species family = dex[mon.species].base_species;
  std::string details = internal::Details(state, mon.id);
  if (pokeround::internal::IsVeiled(dex, mon.species)) {
    details.replace(0, details.find(','), absl::StrCat(NameOf(family), "-*"));
  }
  return details;
}

// One set in the packed format, with no more than a team sheet shows.
std::string SheetEntry(const Rules& rules, const PokemonSet& set) {
  const auto packed = [](auto id) {
    std::string name(NameOf(id));
    std::erase_if(name, [](char c) { return !absl::ascii_isalnum(c); });
    return name;
  };
  std::vector<std::string> moves;
  for (const Move move : set.moves) {
    if (move != Move::kNone) moves.push_back(packed(move));
  }
  const std::string_view gender = set.gender == Gender::kNone   ? ""
                                  : set.gender == Gender::kMale ? "M"
                                                                : "F";
  const int level = set.training.level;
  std::string entry = absl::StrCat(
      NameOf(set.species), "||", packed(set.item), "|", packed(set.ability),
      "|", absl::StrJoin(moves, ","), "|",
      NameOf(pokeround::internal::NatureOnSheet(rules.game(), set.training)),
      "||", gender, "|||", level == 100 ? "" : absl::StrCat(level), "|");
  if (rules.settings().terastal) {
    absl::StrAppend(&entry, ",,,,,",
                    NameOf(set.tera_type != Type::kNone
                               ? set.tera_type
                               : rules.dex()[set.species].types[0]));
  } else if (set.gigantamax) {
    entry += ",,,G,,";
  }
  return entry;
}

// The first other on the field with that ability, from `first` on in seat
// order.
MonId HolderOf(const State& state, Effect ability, int first, MonId otherwise) {
  for (int step = 0; step < kSeats; ++step) {
    const Battler& mon = state.at(first ^ step);
    if (mon.on_field() && ability == mon.ability && mon.id != otherwise)
      return mon.id;
  }
  return otherwise;
}

}  // namespace

std::string internal::GameTypeLine(const Format& format) {
  return format.slots == 1 ? "gametype|singles" : "gametype|doubles";
}

std::string internal::PlayerLine(int side, const Player& player) {
  return absl::StrCat("player|", SideId(side), "|", PlayerName(side, player),
                      "|", AsField(player.avatar), "|", AsField(player.rating));
}

Log::Log(const Rules& rules, const Setup& setup, const State& state)
    : rules_(&rules), cast_(rules.dex(), setup.players, state) {
  Open(setup, state);
}

void Log::Open(const Setup& setup, const State& state) {
  const Format& format = setup.format;
  lines_.Add(internal::GameTypeLine(format));
  for (int n = 0; n < 2; ++n)
    lines_.Add(internal::PlayerLine(n, setup.players[n]));
  lines_.Add(absl::StrCat("gen|", rules_->generation()));
  lines_.Add(absl::StrCat("tier|", internal::AsField(format.name)));
  if (setup.rated) lines_.Add("rated|" + internal::AsField(*setup.rated));
  for (const internal::Clause& clause : internal::kClauses) {
    if (format.rules.*clause.in_force)
      lines_.Add(absl::StrCat("rule|", clause.name, ": ", clause.summary));
  }
  if (!format.team_preview) return;
  lines_.Add("clearpoke");
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.size; ++i) {
      const Pokemon& mon = side.at(i);
      const bool shows_item =
          rules_->generation() <= 7 && mon.item != Item::kNone;
      lines_.Add(absl::StrCat("poke|", SideId(mon.side()), "|",
                              PreviewDetails(rules_->dex(), state, mon),
                              shows_item ? "|item" : "|"));
    }
  }
  lines_.Add(state.bring < kMaxTeamSize
                 ? absl::StrCat("teampreview|", state.bring)
                 : "teampreview");
}

void Log::ShowTeams(const Setup& setup) {
  for (int n = 0; n < 2; ++n) {
    const Team team = AtFormatLevel(setup.format, setup.players[n].team.team);
    std::vector<std::string> sets;
    sets.reserve(team.size);
    for (int i = 0; i < team.size; ++i)
      sets.push_back(SheetEntry(*rules_, team.members[i]));
    lines_.Add(
        absl::StrCat("showteam|", SideId(n), "|", absl::StrJoin(sets, "]")));
  }
}

void Log::Rename(int side, const Player& player) {
  cast_.Rename(side, player);
  lines_.Add(internal::PlayerLine(side, player));
}

void Log::BeginStep(const State& state) {
  lines_.Seal();
  lines_.Add("");
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.slots; ++i) {
      const Battler& mon = side.active[i];
      Memory& known = memory(mon.id);
      known.leaves_by =
          mon.exit > Exit::kForced ? known.last_move : Move::kNone;
    }
  }
}

void Log::Finish(Winner winner) {
  lines_.Add("");
  lines_.Add(
      winner == Winner::kTie
          ? "tie"
          : absl::StrCat("win|", cast_.player(winner == Winner::kP1 ? 0 : 1)));
}

std::string Log::Fill(const Moment& at, std::string_view phrase) const {
  std::string line;
  for (size_t i = 0; i < phrase.size(); ++i) {
    if (phrase[i] != '$') {
      line += phrase[i];
      continue;
    }
    // A plugin may leave out a Pokémon that a built-in effect would name.
    const auto ident = [&](MonId id) {
      if (id == MonId::kNone) id = at.subject;
      return id == MonId::kNone ? std::string() : Ident(at, id);
    };
    switch (const char part = phrase[++i]) {
      case 's':
        line += ident(at.subject);
        break;
      case 'o':
        line += ident(at.other);
        break;
      case 'u':
        line += ident(use_.user);
        break;
      case 'h':
      case 'H': {
        const Battler* seated = internal::Seated(*at.state, at.subject);
        const int seat =
            seated != nullptr ? seated->seat : 2 * SideOf(at.subject);
        const bool own = part == 'h' && at.cause == at.mon().ability;
        line +=
            ident(own ? at.subject
                      : HolderOf(*at.state, at.cause,
                                 part == 'h' ? seat : seat ^ 2, at.subject));
        break;
      }
      case 'p':
        line += cast_.SideIdent(SideOf(at.subject));
        break;
      case 'e':
        line += internal::Title(at.effect);
        break;
      case 'c':
        line += internal::Title(at.cause);
        break;
      case 'C':
        line += internal::FullTitle(at.cause);
        break;
      case 'm':
        line += NameOf(use_.move);
        break;
      default:
        absl::StrAppend(&line, at.value);
    }
  }
  return line;
}

// Users' text must stay out of `phrase` and `tags`, where "$" has a meaning.
void Log::Say(const Moment& at, std::string_view phrase,
              std::string_view tags) {
  for (const std::string_view line :
       absl::StrSplit(phrase, '\n', absl::SkipEmpty())) {
    if (line == "[still]") {
      lines_.Still();
    } else {
      lines_.Add(Fill(at, line) + Fill(at, tags));
    }
  }
  said_of_ = at.subject;
  said_by_ = at.cause;
  said_at_ = lines_.size();
}

bool Log::Say(const Moment& at, Occasion occasion, Effect effect) {
  const auto phrase = PhraseFor(occasion, effect);
  if (phrase) Say(at, *phrase);
  return phrase.has_value();
}

// `head` and `tags` are written as they are.
void Log::SayHealth(const Moment& at, std::string_view head,
                    std::string_view tags) {
  const Pokemon& mon = at.mon();
  memory(mon.id).hp = mon.hp;
  memory(mon.id).max_hp = mon.max_hp;
  lines_.AddSplit(
      mon.side(), absl::StrCat(head, "|", internal::ExactHealth(mon), tags),
      absl::StrCat(head, "|", internal::PublicHealth(rules_->game(), mon),
                   tags));
  Say(at, "");
}

// Whether the last line had the same subject and cause.
bool Log::JustSaid(const Moment& at) const {
  return said_at_ == lines_.size() && said_of_ == at.subject &&
         said_by_ == at.cause;
}

void Log::OnEvent(const Event& event, const State& state) {
  const Moment at = {&state,      event.subject, event.other, event.effect,
                     event.cause, event.value,   event.detail};
  if (state.phase == Phase::kOver && event.kind != EventKind::kOver) return;
  switch (event.kind) {
    using enum EventKind;
    case kTurn:
      return Say(at, "turn|$v");
    case kSwitch:
      return Switch(at, "switch");
    case kDrag:
      return Switch(at, "drag");
    case kSwap:
      return Say(at, at.battler().position() == 0 ? "swap|$s|1" : "swap|$s|0",
                 "|[from] move: Ally Switch");
    case kMove:
      return UseMove(at);
    case kCant:
      return Cant(at);
    case kCharge:
      use_.charging = true;
      return Say(at, "-prepare|$s|$e\n[still]");
    case kFail:
      return Fail(at);
    case kMiss:
      return Miss(at);
    case kImmune:
      return Immune(at);
    case kBlocked:
      if (!DartsSpare() && !Say(at, Occasion::kBlocked, at.cause))
        Say(at, "-activate|$s|move: Protect");
      return;
    case kCritical:
      return Say(at, "-crit|$s");
    case kEffectiveness:
      return Say(at, at.value > 0 ? "-supereffective|$s" : "-resisted|$s",
                 rules_->game() == Game::kChampions
                     ? absl::StrCat("|", std::min(2, std::abs(at.value)))
                     : "");
    case kHitCount:
      return Say(at, rules_->dex()[use_.move].Has(kSmartTarget) ||
                             (at.value == 1 && at.mon().hp == 0 &&
                              rules_->dex()[use_.move].max_hits == 0 &&
                              use_.move != Move::kBeatUp)
                         ? ""
                         : "-hitcount|$s|$v");
    case kDamage:
      return Damage(at);
    case kHeal:
    case kSetHp:
      return Heal(at);
    case kFaint:
      return Faint(at);
    case kBoost:
      return Boost(at);
    case kSetBoosts:
      return SetBoosts(at);
    case kStart:
      return Start(at);
    case kEnd:
      return End(at);
    case kActivate:
      return Act(at);
    case kItemGained:
      return GainItem(at);
    case kItemLost:
      return LoseItem(at);
    case kAbility:
      return ChangeAbility(at);
    case kTypes:
      return ChangeTypes(at);
    case kForme:
      return ChangeForme(at);
    case kTransform:
      memory(at.subject).reshaped_by = at.cause;
      return Say(at, "-transform|$s|$o",
                 at.cause.Is(EffectKind::kMove) ? "" : "|[from] $C");
    case kReveal:
      if (memory(at.subject).fainted) return;
      lines_.Add(absl::StrCat("replace|", Ident(at, at.subject), "|",
                              internal::Details(state, at.subject)));
      return Say(at, "-end|$s|Illusion");
    case kZPower:
      z_power_ = true;
      return Say(at, "-zpower|$s");
    case kTerastallize:
      return Say(at, absl::StrCat("-terastallize|$s|",
                                  NameOf(static_cast<Type>(at.detail))));
    case kEndOfTurn:
      return Say(at, "upkeep");
    case kOver:
      return Finish(static_cast<Winner>(at.detail));
    case kPower:
    case kCount:
      return;
  }
}

void Log::OnAside(const Aside& aside, const State& state) {
  const Moment at = {&state,      aside.subject, aside.other, aside.effect,
                     aside.cause, aside.value,   0,           aside.move};
  if (state.phase == Phase::kOver && aside.kind != AsideKind::kSpread) return;
  switch (aside.kind) {
    using enum AsideKind;
    case kActs:
      return Act(at);
    case kRefused:
      return Refuse(at);
    case kUnaffected:
      return Unaffected(at);
    case kStageKept:
      return KeepStage(at);
    case kStageAtLimit:
      return StageAtLimit(at);
    case kUsingItem:
      return UseItem(at);
    case kTargets:
      return Aim(at);
    case kTried:
      return AfterTry(at);
    case kPrepared:
      return Prepared(at);
    case kUnshielded:
      return Say(at, "-activate|$s|$C",
                 at.cause == Move::kFeint ? "" : "|[broken]");
    case kPierced:
      return Say(at, "-zbroken|$s");
    case kShielded:
      return Say(at,
                 at.mon().ability == Ability::kTeraShell && at.mon().full_hp()
                     ? "-activate|$s|ability: Tera Shell"
                     : "");
    case kHit:
      return Hit(at);
    case kApplied:
      return Applied(at);
    case kSpread:
      return Spread(at);
    case kFainted:
      return Revert(at);
    case kArriving:
      return ListEntries(at);
    case kEntryEffect:
    case kArrived:
      return ShowEntriesBefore(at);
    case kTurnEnding:
      return lines_.Add("");
    case kTick:
      return Tick(at);
  }
}

}  // namespace pokeround::showdown
