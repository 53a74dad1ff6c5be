#include "sim/search/matrix_game.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

namespace pokeround::internal {

// The simplex method on the column player's problem: the most weight on the
// columns, where no row earns more than 1. Bland's rule keeps it from cycling.
Equilibrium SolveMatrixGame(std::span<const double> payoffs, int column_count) {
  constexpr double kTiny = 1e-10;
  const size_t columns = column_count, rows = payoffs.size() / columns;
  std::vector<double> table((rows + 1) * (columns + 1));
  const auto at = [&](size_t row, size_t column) -> double& {
    return table[row * (columns + 1) + column];
  };
  for (size_t row = 0; row < rows; ++row) {
    // With 1 added, the value is above 0.
    for (size_t column = 0; column < columns; ++column)
      at(row, column) = payoffs[row * columns + column] + 1;
    at(row, columns) = 1;
  }
  std::fill_n(&at(rows, 0), columns, -1);
  // The variable that each column of the table stands for, and then each row.
  std::vector<size_t> labels(columns + rows);
  std::iota(labels.begin(), labels.end(), 0);

  for (;;) {
    size_t entering = columns, leaving = rows;
    for (size_t column = 0; column < columns; ++column) {
      if (at(rows, column) < -kTiny &&
          (entering == columns || labels[column] < labels[entering])) {
        entering = column;
      }
    }
    double least = 0;
    for (size_t row = 0; row < rows && entering != columns; ++row) {
      if (at(row, entering) <= kTiny) continue;
      const double ratio = std::max(0.0, at(row, columns)) / at(row, entering);
      if (leaving == rows || ratio < least ||
          (ratio == least &&
           labels[columns + row] < labels[columns + leaving])) {
        least = ratio;
        leaving = row;
      }
    }
    if (leaving == rows) break;
    const double pivot = std::exchange(at(leaving, entering), 1);
    for (size_t column = 0; column <= columns; ++column)
      at(leaving, column) /= pivot;
    for (size_t row = 0; row <= rows; ++row) {
      if (row == leaving) continue;
      const double factor = std::exchange(at(row, entering), 0);
      for (size_t column = 0; column <= columns; ++column)
        at(row, column) -= factor * at(leaving, column);
    }
    std::swap(labels[entering], labels[columns + leaving]);
  }

  const double total = at(rows, columns);
  Equilibrium result = {
      std::clamp(1 / total - 1, 0.0, 1.0),
      {std::vector<double>(rows), std::vector<double>(columns)}};
  for (size_t column = 0; column < columns; ++column) {
    if (labels[column] >= columns)
      result.shares[0][labels[column] - columns] =
          std::max(0.0, at(rows, column)) / total;
  }
  for (size_t row = 0; row < rows; ++row) {
    if (labels[columns + row] < columns)
      result.shares[1][labels[columns + row]] =
          std::max(0.0, at(row, columns)) / total;
  }
  return result;
}

}  // namespace pokeround::internal
