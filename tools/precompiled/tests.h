// The headers that many tests need.

#ifndef POKEROUND_TOOLS_PRECOMPILED_TESTS_H_
#define POKEROUND_TOOLS_PRECOMPILED_TESTS_H_

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "libraries.h"

#endif  // POKEROUND_TOOLS_PRECOMPILED_TESTS_H_
