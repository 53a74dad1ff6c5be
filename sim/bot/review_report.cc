// A review as text, as JSON and as a chart.

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "sim/bot/review.h"
#include "util/json.h"
#include "util/printable.h"

namespace pokeround {
namespace {

struct Mistake {
  const ReviewedDecision::Play& play() const { return decision->plays[side]; }

  const ReviewedDecision* decision;
  int side;
};

std::vector<Mistake> Costliest(const Review& review, size_t count) {
  std::vector<Mistake> mistakes;
  for (const ReviewedDecision& decision : review.decisions) {
    for (int side = 0; side < 2; ++side) {
      if (!decision.plays[side].better.empty())
        mistakes.push_back({&decision, side});
    }
  }
  std::ranges::stable_sort(
      mistakes, std::ranges::greater(),
      [](const Mistake& mistake) { return mistake.play().cost; });
  mistakes.resize(std::min(count, mistakes.size()));
  return mistakes;
}

std::string PlayerName(const Review& review, int side) {
  const std::string& name = review.players[side];
  return absl::StrCat("p", side + 1, name.empty() ? "" : " ", Printable(name));
}

// In points.
std::string Swing(double swing) {
  const int64_t points = std::lround(100 * swing);
  return points == 0 ? "" : absl::StrFormat("%+d", points);
}

std::string Gain(std::string_view cause, double swing) {
  return absl::StrFormat("%s gave p%d %.0f points", cause, swing >= 0 ? 1 : 2,
                         100 * std::abs(swing));
}

std::string Ending(const Review& review) {
  if (review.winner == Winner::kNone)
    return "The log ends before the battle does.";
  if (review.winner == Winner::kTie) return "It was a tie.";
  return absl::StrCat(PlayerName(review, review.winner == Winner::kP2),
                      " won.");
}

}  // namespace

std::string ReviewText(const Review& review, int costliest) {
  constexpr int kBarWidth = 20;
  std::string text = absl::StrFormat(
      "%s against %s, %s\n\n"
      "p1's chance to win before each decision, and the points that play and "
      "luck then gave it:\n"
      "Turn  Chance%*s  Play  Luck  Choices of p1 | p2\n",
      PlayerName(review, 0), PlayerName(review, 1), review.format,
      kBarWidth + 1, "");
  const auto row = [&](std::string_view turn, double chance) {
    const size_t filled = std::lround(std::clamp(chance, 0.0, 1.0) * kBarWidth);
    absl::StrAppendFormat(&text, "%4s  %5.0f%% %s%s", turn, 100 * chance,
                          std::string(filled, '#'),
                          std::string(kBarWidth - filled, '.'));
  };
  double play = 0, luck = 0;
  for (const ReviewedDecision& decision : review.decisions) {
    const auto made = [&](int side) {
      const ReviewedDecision::Play& own = decision.plays[side];
      return own.made.empty() ? "-"
                              : own.made + (own.cost >= 0.1 ? " (?)" : "");
    };
    row(decision.replacement ? "" : absl::StrCat(decision.turn),
        decision.chance);
    absl::StrAppendFormat(&text, "  %4s  %4s  %s | %s\n", Swing(decision.play),
                          Swing(decision.luck), made(0), made(1));
    play += decision.play;
    luck += decision.luck;
  }
  row("End", review.last_chance);
  absl::StrAppend(&text, "\n\n", Ending(review), " ", Gain("Play", play),
                  ", and ", Gain("luck", luck), ".\n");
  const std::vector<Mistake> mistakes = Costliest(review, costliest);
  if (!mistakes.empty()) text += "\nThe costliest choices:\n";
  for (const Mistake& mistake : mistakes) {
    absl::StrAppendFormat(
        &text, "  Turn %d: p%d lost %.0f points with %s. Better: %s\n",
        mistake.decision->turn, mistake.side + 1, 100 * mistake.play().cost,
        mistake.play().made, mistake.play().better);
  }
  return text;
}

std::string ReviewJson(const Review& review) {
  using Json = internal::OrderedJson;
  const Json winners[] = {nullptr, "p1", "p2", "tie"};
  Json decisions = Json::array();
  for (const ReviewedDecision& decision : review.decisions) {
    Json entry = {{"turn", decision.turn},
                  {"replacement", decision.replacement},
                  {"chance", decision.chance},
                  {"play", decision.play},
                  {"luck", decision.luck}};
    for (int side = 0; side < 2; ++side) {
      const auto& [made, better, cost] = decision.plays[side];
      entry[side == 0 ? "p1" : "p2"] =
          made.empty()
              ? Json()
              : Json{{"made", made},
                     {"better", better.empty() ? Json() : Json(better)},
                     {"cost", cost}};
    }
    decisions.push_back(std::move(entry));
  }
  return internal::JsonText(
      {{"format", review.format},
       {"players", review.players},
       {"winner", winners[static_cast<int>(review.winner)]},
       {"decisions", decisions},
       {"last_chance", review.last_chance}});
}

std::string ReviewSvg(const Review& review) {
  constexpr double kLeft = 50, kTop = 56, kWidth = 720, kHeight = 260;
  constexpr char kPlayColour[] = "#2166ac", kLuckColour[] = "#e6781e";
  const auto steps = static_cast<double>(review.decisions.size());
  const auto x = [&](double step) { return kLeft + kWidth * step / steps; };
  const auto y = [&](double chance) {
    return kTop + kHeight * (1 - std::clamp(chance, 0.0, 1.0));
  };
  const std::vector<Mistake> mistakes = Costliest(review, 5);
  std::string svg = absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="800" height="%d" font-family="sans-serif" font-size="12">
<rect width="100%%" height="100%%" fill="white"/>
<text x="8" y="20" font-size="14">The chance that %s beats %s</text>
<text x="8" y="40">Moved by <tspan fill="%s" font-weight="bold">play</tspan> and by <tspan fill="%s" font-weight="bold">luck</tspan>. %s</text>
<text x="8" y="%.0f">Turn</text>
)",
      362 + 18 * mistakes.size(), XmlText(PlayerName(review, 0)),
      XmlText(PlayerName(review, 1)), kPlayColour, kLuckColour,
      XmlText(Ending(review)), y(0) + 20);
  const auto line = [&](double x1, double y1, double x2, double y2,
                        std::string_view colour, int width) {
    absl::StrAppendFormat(&svg,
                          "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" "
                          "stroke-width=\"%d\" stroke-linecap=\"round\"/>\n",
                          x1, y1, x2, y2, colour, width);
  };
  const auto label = [&](double at_x, double at_y, std::string_view anchor,
                         std::string_view text) {
    absl::StrAppendFormat(
        &svg, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n",
        at_x, at_y, anchor, XmlText(text));
  };
  for (int percent = 0; percent <= 100; percent += 25) {
    const double level = y(percent / 100.0);
    line(x(0), level, x(steps), level, percent == 50 ? "#999" : "#e3e3e3", 1);
    label(kLeft - 6, level + 4, "end", absl::StrCat(percent, "%"));
  }
  double labelled_at = -kWidth;
  for (double step = 0; const ReviewedDecision& decision : review.decisions) {
    const double played = decision.chance + decision.play;
    const double middle = x(step + (decision.replacement ? 1 : 0.5));
    line(x(step), y(decision.chance), middle, y(played), kPlayColour, 2);
    if (!decision.replacement)
      line(middle, y(played), x(step + 1), y(played + decision.luck),
           kLuckColour, 2);
    if (!decision.replacement && x(step) - labelled_at >= 26)
      label(labelled_at = x(step), y(0) + 20, "middle",
            absl::StrCat(decision.turn));
    ++step;
  }
  for (int number = 1; const Mistake& mistake : mistakes) {
    const double at_x =
        x(static_cast<double>(mistake.decision - review.decisions.data()));
    // The first player's are above the line, and the second's below.
    const double at_y =
        y(mistake.decision->chance) + (mistake.side == 0 ? -10 : 10);
    absl::StrAppendFormat(&svg,
                          "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"8\" "
                          "fill=\"white\" stroke=\"black\"/>\n",
                          at_x, at_y);
    label(at_x, at_y + 4, "middle", absl::StrCat(number));
    label(8, y(0) + 30 + 18 * number, "start",
          absl::StrFormat("%d. Turn %d: p%d lost %.0f points with %s", number,
                          mistake.decision->turn, mistake.side + 1,
                          100 * mistake.play().cost, mistake.play().made));
    ++number;
  }
  return svg + "</svg>\n";
}

}  // namespace pokeround
