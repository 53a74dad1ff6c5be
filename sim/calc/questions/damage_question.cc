#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "mechanics/dex/names.h"
#include "sim/calc/answers.h"
#include "sim/calc/entry.h"
#include "sim/calc/position.h"
#include "sim/calc/questions/attacks.h"
#include "sim/calc/questions/hints.h"
#include "sim/calc/questions/questions.h"
#include "sim/calc/questions/sentence.h"
#include "sim/choice_text.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace internal {
namespace {

using pokeround::internal::FindName;

// The question's words, sorted.
struct Parts {
  std::string sentence, attacker, defender;
  std::vector<std::string> turns;
};

absl::StatusOr<Parts> PartsOf(const v1::DamageQuestion& question) {
  Parts parts = {.attacker = question.attacker(),
                 .defender = question.defender(),
                 .turns = {question.moves().begin(), question.moves().end()}};
  std::vector<std::string> words(question.words().begin(),
                                 question.words().end());
  if (words.empty()) return parts;
  if (!parts.turns.empty() || !parts.attacker.empty() ||
      !parts.defender.empty())
    return Invalid("give an attacker, moves and a defender, in one way");
  if (question.has_state()) {
    std::erase_if(words,
                  [](const std::string& word) { return ToId(word) == "vs"; });
    const auto is_move = [](const std::string& word) {
      return word.find('+') != word.npos || FindName<Move>(word);
    };
    if (!words.empty() && !is_move(words.front())) {
      parts.attacker = words.front();
      words.erase(words.begin());
    }
    if (!words.empty() && !is_move(words.back())) {
      parts.defender = words.back();
      words.pop_back();
    }
    parts.turns = words;
    return parts;
  }
  // `A MOVE vs B` is as `A MOVE B`.
  if (words.size() > 3 && ToId(words[words.size() - 2]) == "vs" &&
      std::all_of(words.begin() + 1, words.end() - 2,
                  [](const std::string& word) {
                    return FindName<Move>(word).has_value();
                  })) {
    words.erase(words.end() - 2);
  }
  if (std::string whole = absl::StrJoin(words, " "); SplitAtVersus(whole))
    return Parts{.sentence = std::move(whole)};
  std::erase_if(words,
                [](const std::string& word) { return ToId(word) == "vs"; });
  if (words.size() < 2)
    return Invalid(
        "a sentence needs \"vs.\" before its defender; or give an attacker, "
        "moves and a defender");
  return Parts{.attacker = words.front(),
               .defender = words.back(),
               .turns = {words.begin() + 1, words.end() - 1}};
}

// "A + B" is a move of `user` and one of its ally.
absl::StatusOr<std::vector<NamedUse>> UsesOf(
    const v1::DamageQuestion& question, const Dex& dex,
    const std::vector<std::string>& turns, MoveUse first, bool has_ally) {
  std::vector<NamedUse> uses;
  for (const std::string& turn : turns) {
    const std::vector<std::string> names = absl::StrSplit(turn, '+');
    if (names.size() > 1u + has_ally)
      return Invalid("a move after \"+\" needs an --ally to use it");
    const size_t before = uses.size();
    for (size_t slot = 0; slot < names.size(); ++slot) {
      NamedUse named = {.move = names[slot], .use = first};
      POKEROUND_ASSIGN_OR_RETURN(named.notes, TakeNotes(named.move));
      if (named.move.empty() && names.size() == 2) continue;
      MoveUse& use = named.use;
      use.user ^= static_cast<int>(slot);
      use.same_turn = uses.size() > before;
      use.critical |= question.crit();
      use.z_move = question.z_move() && uses.empty();
      const MoveData& move =
          dex[FindName<Move>(named.move).value_or(Move::kTackle)];
      if (slot == 0 && move.category != Category::kStatus) {
        use.power = question.power();
        if (move.max_hits != 0 || turns.size() == 1) use.hits = question.hits();
      }
      uses.insert(uses.end(), named.notes.turns, named);
    }
  }
  return uses;
}

// Its attacks, each once.
std::vector<std::string> AttacksOf(const Dex& dex, const Battler& mon) {
  std::vector<std::string> names;
  for (const MoveSlot& slot : mon.moves) {
    if (dex[slot.id].category != Category::kStatus &&
        std::ranges::count(names, NameOf(slot.id)) == 0)
      names.emplace_back(NameOf(slot.id));
  }
  return names;
}

// "84-99 (38 - 44.7%) -- guaranteed 3HKO".
std::string GistOf(const v1::DamageResult& result) {
  std::vector<std::string_view> figures;
  for (const v1::DamageResult::MoveDamage& attack : result.attacks()) {
    const std::string_view summary = attack.summary();
    if (attack.max_damage() != 0 || result.attacks_size() == 1)
      figures.push_back(summary.substr(summary.rfind(": ") + 2));
  }
  return absl::StrCat(absl::StrJoin(figures, ", "), " -- ", result.verdict());
}

class Asker {
 public:
  Asker(const v1::DamageQuestion& question, const Budget& budget)
      : question_(question), budget_(budget) {}

  absl::StatusOr<v1::DamageAnswer> Run() && {
    POKEROUND_ASSIGN_OR_RETURN(parts_, PartsOf(question_));
    POKEROUND_RETURN_IF_ERROR(question_.has_state() ? FromState()
                                                    : FromWords());
    // The hints take an error for no answer, and this one must not be lost.
    if (const absl::Status stopped = budget_.Check();
        absl::IsCancelled(stopped))
      return stopped;
    answer_.mutable_warnings()->Add(warnings_.begin(), warnings_.end());
    return std::move(answer_);
  }

 private:
  DamageOptions Options(bool hazards) const {
    return {.risks = ReadRisks(question_.risks()),
            .hazards = hazards,
            .explain = question_.explain(),
            .turns = question_.turns()};
  }

  absl::Status FromState() {
    if (!question_.format().empty() || !question_.ally().empty() ||
        !question_.defender_ally().empty() || question_.has_attacker_team() ||
        question_.has_defender_team() || !question_.field().empty() ||
        question_.one_target()) {
      return Invalid("a state gives the format, the Pokémon and the field");
    }
    v1::BattleState message = question_.state();
    if (question_.research()) message.mutable_rules()->set_research(true);
    POKEROUND_ASSIGN_OR_RETURN(Scenario scenario,
                               Under("state: ", ReadPosition(message)));
    const Dex& dex = scenario.rules().dex();
    const State& state = scenario.state;
    if (question_.entry())
      POKEROUND_RETURN_IF_ERROR(
          Under("entry: ", RunEntryEffects(scenario.rules(), scenario.state)));
    std::optional<int> user, target;
    if (!parts_.attacker.empty()) {
      POKEROUND_ASSIGN_OR_RETURN(
          user, Under("attacker: ", ParseSeat(dex, state, 0, parts_.attacker)));
    } else if (!parts_.turns.empty()) {
      const Move move =
          FindName<Move>(parts_.turns[0].substr(0, parts_.turns[0].find('+')))
              .value_or(Move::kNone);
      for (int seat = kSeats; seat-- > 0;) {
        if (state.at(seat).on_field() && state.at(seat).Knows(move))
          user = seat;
      }
      user = user.value_or(0);
    }
    if (!parts_.defender.empty()) {
      POKEROUND_ASSIGN_OR_RETURN(
          target, Under("defender: ", ParseSeat(dex, state, user >= 2 ? 0 : 1,
                                                parts_.defender)));
    }
    const auto is_given = [&](int seat) {
      return state.at(seat).on_field() &&
             seat % 2 < (seat < 2 ? message.p1() : message.p2()).active_size();
    };
    answer_.set_all_moves(parts_.turns.empty());
    for (int from = 0; from < kSeats; ++from) {
      for (int to = 0; to < kSeats; ++to) {
        if (from != user.value_or(from) || to != target.value_or(to) ||
            !is_given(from) || !is_given(to) ||
            (from / 2 == to / 2 && !(user && target))) {
          continue;
        }
        if (!parts_.turns.empty())
          POKEROUND_RETURN_IF_ERROR(
              AddInState(scenario, parts_.turns, from, to));
        for (const std::string& move : parts_.turns.empty()
                                           ? AttacksOf(dex, state.at(from))
                                           : std::vector<std::string>())
          POKEROUND_RETURN_IF_ERROR(AddInState(scenario, {move}, from, to));
      }
    }
    return answer_.results().empty() ? Invalid(
                                           "a move is needed, as none of those "
                                           "Pokémon knows an attack")
                                     : absl::OkStatus();
  }

  absl::Status AddInState(Scenario scenario,
                          const std::vector<std::string>& turns, int user,
                          int target) {
    const Dex& dex = scenario.rules().dex();
    POKEROUND_ASSIGN_OR_RETURN(
        const std::vector<NamedUse> named,
        UsesOf(question_, dex, turns, {.user = user, .target = target},
               scenario.state.at(user ^ 1).on_field()));
    POKEROUND_ASSIGN_OR_RETURN(const std::vector<MoveUse> uses,
                               ReadNamedUses(named, scenario));
    POKEROUND_ASSIGN_OR_RETURN(
        *answer_.add_results(),
        AnswerDamage(scenario, uses, Options(false), budget_));
    return absl::OkStatus();
  }

  absl::Status ReadCast(const Format& format, Cast& cast, Sentence& sentence) {
    std::optional<Team> teams[2];
    for (int side = 0; side < 2; ++side) {
      if (!(side == 0 ? question_.has_attacker_team()
                      : question_.has_defender_team()))
        continue;
      POKEROUND_ASSIGN_OR_RETURN(
          teams[side], ReadTeamIn(format,
                                  side == 0 ? question_.attacker_team()
                                            : question_.defender_team(),
                                  kForPositions, warnings_));
    }
    const auto team = [&](int side) {
      return teams[side] ? &*teams[side] : nullptr;
    };
    if (!parts_.sentence.empty()) {
      POKEROUND_ASSIGN_OR_RETURN(
          sentence, ReadSentence(format, parts_.sentence, team(0), team(1)));
      cast.roles[0] = {"attacker", sentence.attacker};
      cast.roles[2] = {"defender", sentence.defender};
    }
    constexpr std::string_view kRoles[] = {"attacker", "ally", "defender",
                                           "defender-ally"};
    const std::string texts[] = {parts_.attacker, question_.ally(),
                                 parts_.defender, question_.defender_ally()};
    for (int seat = 0; seat < kSeats; ++seat) {
      if (cast.roles[seat] || (seat % 2 == 1 && texts[seat].empty())) continue;
      if (seat % 2 >= format.slots)
        return Invalid("an ally needs a doubles --format");
      cast.roles[seat] = {kRoles[seat]};
      POKEROUND_ASSIGN_OR_RETURN(
          cast.at(seat).description,
          Under(
              absl::StrCat(kRoles[seat], ": "),
              ReadDescription(format, texts[seat], team(seat / 2), warnings_)));
    }
    POKEROUND_ASSIGN_OR_RETURN(cast.conditions,
                               ReadConditions(format, question_.field()));
    cast.one_target = question_.one_target();
    cast.entry = question_.entry();
    return absl::OkStatus();
  }

  absl::Status FromWords() {
    POKEROUND_ASSIGN_OR_RETURN(
        const Format format,
        ReadFormat(question_.format(), question_.research()));
    Cast cast;
    Sentence sentence;
    POKEROUND_RETURN_IF_ERROR(ReadCast(format, cast, sentence));
    const auto has_moves = [&](int seat) {
      return cast.roles[seat] && !cast.at(seat).description.moves.empty();
    };
    std::vector<std::string> turns = parts_.turns;
    const bool in_sentence = !parts_.sentence.empty() && !has_moves(2) &&
                             cast.at(0).description.moves.size() == 1;
    if (has_moves(1) || has_moves(3) ||
        (!turns.empty() && (has_moves(0) || has_moves(2))))
      return Invalid("moves are given on their own here, not in a description");
    if (in_sentence)
      turns.assign(sentence.notes.turns, cast.at(0).description.moves[0]);
    if (turns.empty()) {
      if (sentence.notes.power != 0 || sentence.notes.min_hits != 0 ||
          sentence.notes.type != Type::kNone)
        return Invalid("a power, a type or hits in brackets go with one move");
      return AddAllMoves(format, cast);
    }
    POKEROUND_ASSIGN_OR_RETURN(
        std::vector<NamedUse> uses,
        UsesOf(question_, DexOf(format.rules), turns,
               {.critical = IsCritical(cast)}, cast.roles[1].has_value()));
    for (NamedUse& use : uses) {
      if (in_sentence) use.notes = sentence.notes;
    }
    POKEROUND_RETURN_IF_ERROR(
        Add(format, cast, uses, sentence.quoted, AllHints));
    v1::DamageResult& result = *answer_.mutable_results(0);
    if (sentence.damage && !Gives(result, *sentence.damage))
      result.add_notes(Disagreement(*sentence.damage));
    if (uses[0].move == NameOf(Move::kBeatUp) &&
        cast.at(0).description.party.empty())
      result.add_notes(
          "Beat Up counts only those given here; --attacker-team gives it a "
          "party.");
    return absl::OkStatus();
  }

  static bool IsCritical(const Cast& cast) {
    return std::ranges::any_of(cast.roles, [](const auto& role) {
      return role && role->description.critical;
    });
  }

  absl::Status AddAllMoves(const Format& format, const Cast& cast) {
    answer_.set_all_moves(true);
    // A bare stage would be of another stat for each move, so this refuses it.
    POKEROUND_ASSIGN_OR_RETURN(const Scenario scenario, Stage(format, cast));
    const Dex& dex = DexOf(format.rules);
    for (const int user : {0, 2}) {
      const std::vector<std::string>& named =
          cast.roles[user]->description.moves;
      for (const std::string& move :
           named.empty() ? AttacksOf(dex, scenario.state.at(user)) : named) {
        POKEROUND_ASSIGN_OR_RETURN(const std::vector<NamedUse> uses,
                                   UsesOf(question_, dex, {move},
                                          {.user = user,
                                           .target = user ^ 2,
                                           .critical = IsCritical(cast)},
                                          false));
        POKEROUND_RETURN_IF_ERROR(
            Add(format, cast, uses, /*quoted=*/false, FormeAndEntryHints));
      }
    }
    if (!answer_.results().empty()) return absl::OkStatus();
    return Invalid(
        "a move is needed: give it between the two, or after \"using\", or "
        "take them from a paste or a team");
  }

  absl::StatusOr<v1::DamageResult> Solve(const Format& format, Cast cast,
                                         const std::vector<NamedUse>& uses,
                                         bool quoted, bool briefly) const {
    const int target = cast.spared_hazards = uses[0].use.target;
    DamageOptions options =
        Options(cast.at(target).description.has_hazards() ||
                (target == 2 && cast.conditions.has_hazards()));
    if (briefly) {
      options.explain = false;
      options.turns = uses.size() == 1;
    }
    POKEROUND_ASSIGN_OR_RETURN(
        const StagedAttacks staged,
        StageAttacks(format, std::move(cast), uses, quoted));
    return AnswerDamage(staged.scenario, staged.uses, options, budget_);
  }

  absl::Status Add(const Format& format, const Cast& cast,
                   const std::vector<NamedUse>& uses, bool quoted,
                   decltype(AllHints) hints) {
    if (uses.empty()) return Invalid("a move is needed");
    v1::DamageResult& result = *answer_.add_results();
    POKEROUND_ASSIGN_OR_RETURN(
        result, Solve(format, cast, uses, quoted, /*briefly=*/false));
    if (question_.echo() && !answer_.has_state()) {
      POKEROUND_ASSIGN_OR_RETURN(const StagedAttacks staged,
                                 StageAttacks(format, cast, uses, quoted));
      *answer_.mutable_state() = StateToProto(staged.scenario);
    }
    const auto gist = [&](const Cast& other) -> std::optional<std::string> {
      const absl::StatusOr<v1::DamageResult> solved =
          Solve(format, other, uses, quoted, /*briefly=*/true);
      return solved.ok() ? std::optional(GistOf(*solved)) : std::nullopt;
    };
    for (std::string& hint : hints(format, cast, GistOf(result), gist))
      result.add_notes(std::move(hint));
    return absl::OkStatus();
  }

  static bool Gives(const v1::DamageResult& result,
                    std::pair<int, int> damage) {
    int least = 0, most = 0;
    for (const v1::DamageResult::MoveDamage& attack : result.attacks()) {
      least += attack.min_damage();
      most += attack.max_damage();
    }
    return result.attacks().empty() || std::pair(least, most) == damage;
  }

  // A sentence says neither its game nor whether it is of doubles.
  std::string Disagreement(std::pair<int, int> damage) const {
    const std::string said =
        absl::StrCat("The sentence says ", damage.first, "-", damage.second);
    v1::DamageQuestion other = question_;
    other.clear_words();
    other.clear_research();
    other.add_words(parts_.sentence);
    for (const char* format :
         {"gen9", "gen9vgc", "vgc", "champions", "gen9doubles", "gen9lc",
          "gen8", "gen8vgc", "gen7", "gen7vgc"}) {
      if (!tries_other_formats_) break;
      other.set_format(format);
      Asker asker(other, budget_);
      asker.tries_other_formats_ = false;
      const absl::StatusOr<v1::DamageAnswer> answer = std::move(asker).Run();
      if (answer.ok() && Gives(answer->results(0), damage))
        return absl::StrCat(said, ", as --format ", format, " gives.");
    }
    return said + ": it is of another format, or leaves something out.";
  }

  const v1::DamageQuestion& question_;
  const Budget& budget_;
  bool tries_other_formats_ = true;
  Parts parts_;
  std::vector<std::string> warnings_;
  v1::DamageAnswer answer_;
};

}  // namespace
}  // namespace internal

absl::StatusOr<v1::DamageAnswer> Ask(const v1::DamageQuestion& question,
                                     const Progress& progress) {
  POKEROUND_ASSIGN_OR_RETURN(
      const Budget budget, internal::ReadBudget(question.seconds(), progress));
  return internal::Asker(question, budget).Run();
}

absl::StatusOr<v1::Pokemon> ReadPokemon(std::string_view name,
                                        std::string_view text) {
  POKEROUND_ASSIGN_OR_RETURN(const Format format,
                             internal::ReadFormat(name, /*research=*/false));
  std::vector<std::string> warnings;
  POKEROUND_ASSIGN_OR_RETURN(
      internal::Description read,
      internal::ReadDescription(format, text, nullptr, warnings));
  if (!read.party.empty())
    return internal::Invalid("expected one set, not ", read.party.size() + 1);
  if (read.goes_beyond_pokemon())
    return internal::Invalid(
        "these words say more than a Pokémon of a state holds; name each "
        "stage's stat, and give the field and the sides on their own");
  POKEROUND_RETURN_IF_ERROR(
      internal::ChooseNature(DexOf(format.rules), {}, read));
  for (const std::string& move : read.moves) read.pokemon.add_moves(move);
  return read.pokemon;
}

}  // namespace pokeround::calc
