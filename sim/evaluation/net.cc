#include "sim/evaluation/net.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "mechanics/rules/effect_names.h"

namespace pokeround::internal {
namespace {

constexpr std::string_view kMark = "pokeround net 1\n";
constexpr float kWorthUnit = 1.0F / (1 << 16);

// One side's view of the position.
struct TrunkInputs {
  struct Team {
    std::array<uint8_t, Net::kMonWidth> active, bench;
    SideFeatures side;
  } own, foe;
  FieldFeatures field;
};

struct OptionInputs {
  OptionFeatures features;
  std::array<uint8_t, Net::kMonWidth> actor, other;
  std::array<uint8_t, Net::kHeadWidth> side;
};

// Little-endian numbers, one after another.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  bool at_end() const { return rest_.empty(); }

  template <typename T>
  T One() {
    T value = {};
    Copy(&value, sizeof(T));
    return value;
  }
  template <typename T>
  std::vector<T> Many(size_t count) {
    std::vector<T> values(count);
    Copy(values.data(), count * sizeof(T));
    return values;
  }
  Dense Layer(size_t inputs, size_t outputs) {
    const auto weights = Many<int8_t>(inputs * outputs);
    auto biases = Many<int32_t>(outputs);
    return {weights, std::move(biases), Many<float>(outputs)};
  }

 private:
  void Copy(void* to, size_t size) {
    ok_ = ok_ && size <= rest_.size();
    if (!ok_ || size == 0) return;
    std::memcpy(to, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
  bool ok_ = true;
};

template <size_t kWidth>
using Sums = std::array<int16_t, kWidth>;

template <size_t kWidth, typename Inputs>
Sums<kWidth> Through(const Dense& layer, const Inputs& inputs,
                     Instructions with) {
  static_assert(sizeof(Inputs) % Dense::kInputsAtOnce == 0 &&
                kWidth % Dense::kOutputsAtOnce == 0);
  Sums<kWidth> sums;
  layer.Apply(reinterpret_cast<const uint8_t*>(&inputs), sums.data(), with);
  return sums;
}

template <size_t kWidth, typename T>
void Add(const std::array<T, kWidth>& terms, Sums<kWidth>& sums) {
  for (size_t i = 0; i < kWidth; ++i)
    sums[i] = static_cast<int16_t>(sums[i] + terms[i]);
}

template <size_t kWidth>
std::array<uint8_t, kWidth> Clipped(const Sums<kWidth>& sums,
                                    int halvings = 0) {
  std::array<uint8_t, kWidth> out;
  for (size_t i = 0; i < kWidth; ++i)
    out[i] = std::clamp<int16_t>(static_cast<int16_t>(sums[i] >> halvings), 0,
                                 kWhole);
  return out;
}

template <size_t kWidth, typename T>
int32_t Dot(const std::array<int16_t, kWidth>& weights,
            const std::array<T, kWidth>& values) {
  int32_t sum = 0;
  for (size_t i = 0; i < kWidth; ++i) sum += weights[i] * values[i];
  return sum;
}

template <typename Id>
void NameAll(std::string_view kind, std::vector<std::string>& names) {
  for (int id = 1; id < kCountOf<Id>; ++id) {
    const Effect effect = static_cast<Id>(id);
    names[effect.index()] = absl::StrCat(kind, ":", IdOf(effect));
  }
}

class Learned final : public Evaluator {
 public:
  Learned(const Rules& rules,
          std::array<std::shared_ptr<const Net>, kMaxSlots> nets)
      : reader_(rules), nets_(std::move(nets)) {}

  void Evaluate(std::span<const State* const> states,
                std::span<float> values) override {
    for (size_t i = 0; i < states.size(); ++i) {
      const Net& net = *nets_[states[i]->slots() - 1];
      values[i] =
          1 / (1 + std::exp(-net.Think(reader_.Read(*states[i]), thoughts_)));
    }
  }

  void Weigh(std::span<OptionPriors> positions) override {
    for (auto& [state, options, scores, habits] : positions) {
      const Net& net = *nets_[state->slots() - 1];
      net.Think(reader_.Read(*state), thoughts_);
      for (int seat = 0; seat < kSeats; ++seat) {
        const int count = options[seat].size();
        scores[seat][0] = habits[seat][0] = 0;
        for (int i = 0; i < count && count > 1; ++i) {
          const DescribedOption option =
              reader_.Describe(seat, options[seat][i]);
          scores[seat][i] = net.Score(thoughts_, option);
          habits[seat][i] = HabitOf(option.features);
        }
      }
    }
  }

 private:
  FeatureReader reader_;
  std::array<std::shared_ptr<const Net>, kMaxSlots> nets_;
  Net::Thoughts thoughts_;
};

}  // namespace

std::vector<std::string> EmbeddingNames() {
  std::vector<std::string> names(Effect::Count());
  NameAll<Move>("move", names);
  NameAll<Ability>("ability", names);
  NameAll<Item>("item", names);
  NameAll<Volatile>("volatile", names);
  return names;
}

absl::StatusOr<Net> Net::Read(std::string_view bytes,
                              Instructions instructions) {
  if (!absl::ConsumePrefix(&bytes, kMark))
    return absl::InvalidArgumentError("it is not a net of this version");
  Cursor cursor(bytes);
  Net net;
  net.instructions_ = instructions;
  net.mon_in_ = cursor.Layer(sizeof(MonFeatures), kMonWidth);
  net.mon_out_ = cursor.Layer(kMonWidth, kMonWidth);
  net.trunk_ = cursor.Layer(sizeof(TrunkInputs), kTrunkWidth);
  net.head_ = cursor.Layer(kTrunkWidth, kHeadWidth);
  net.option_ = cursor.Layer(sizeof(OptionInputs), kHeadWidth);
  net.mon_worth_ = cursor.One<Sums<kMonWidth>>();
  net.side_worth_ = cursor.One<Sums<kHeadWidth>>();
  net.option_worth_ = cursor.One<Sums<kHeadWidth>>();

  // By name, as ids belong to one version. An effect without a row adds
  // nothing.
  std::map<std::string, size_t> places;
  for (size_t i = 0; std::string& name : EmbeddingNames())
    places[std::move(name)] = i++;
  net.embeddings_.resize(Effect::Count());
  while (cursor.ok() && !cursor.at_end()) {
    const auto name = cursor.Many<char>(cursor.One<uint8_t>());
    const auto row = cursor.One<Embedding>();
    const auto place = places.find({name.begin(), name.end()});
    if (place != places.end()) net.embeddings_[place->second] = row;
  }
  if (!cursor.ok()) return absl::InvalidArgumentError("the net is cut off");
  return net;
}

float Net::Think(const Features& features, Thoughts& thoughts) const {
  std::array<TrunkInputs::Team, 2> teams;
  std::array<int64_t, 2> worth = {};
  thoughts.mons = {};
  for (int side = 0; side < 2; ++side) {
    Sums<kMonWidth> active = {}, bench = {};
    for (int i = kMaxTeamSize * side; i < kMaxTeamSize * (side + 1); ++i) {
      const MonFeatures& mon = features.mons[i];
      if (mon.standing == 0) continue;
      auto sums = Through<kMonWidth>(mon_in_, mon, instructions_);
      for (const uint16_t effect : features.effects[i])
        Add(embeddings_[effect].mon, sums);
      thoughts.mons[i] =
          Clipped(Through<kMonWidth>(mon_out_, Clipped(sums), instructions_));
      Add(thoughts.mons[i], mon.active != 0 ? active : bench);
    }
    teams[side] = {Clipped(active), Clipped(bench, /*halvings=*/1),
                   features.sides[side]};
    worth[side] = int64_t{Dot(mon_worth_, active)} + Dot(mon_worth_, bench);
  }
  for (int side = 0; side < 2; ++side) {
    const TrunkInputs inputs = {teams[side], teams[1 - side], features.field};
    const auto trunk =
        Clipped(Through<kTrunkWidth>(trunk_, inputs, instructions_));
    thoughts.sides[side] =
        Clipped(Through<kHeadWidth>(head_, trunk, instructions_));
    worth[side] += Dot(side_worth_, thoughts.sides[side]);
  }
  return static_cast<float>(worth[0] - worth[1]) * kWorthUnit;
}

float Net::Score(const Thoughts& thoughts,
                 const DescribedOption& option) const {
  const OptionInputs inputs = {option.features, thoughts.mons[option.actor],
                               thoughts.mons[option.other],
                               thoughts.sides[option.actor / kMaxTeamSize]};
  auto sums = Through<kHeadWidth>(option_, inputs, instructions_);
  Add(embeddings_[option.move].option, sums);
  return static_cast<float>(Dot(option_worth_, Clipped(sums))) * kWorthUnit;
}

std::unique_ptr<Evaluator> NetEvaluator(const Rules& rules,
                                        std::shared_ptr<const Net> singles,
                                        std::shared_ptr<const Net> doubles) {
  return std::make_unique<Learned>(
      rules, std::array{std::move(singles), std::move(doubles)});
}

}  // namespace pokeround::internal
