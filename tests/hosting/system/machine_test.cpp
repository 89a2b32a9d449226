#include "hosting/system/machine.hpp"

#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace iriseval::hosting {
namespace {

TEST(Machine, AnArmProcessorWithoutANameIsKnownByItsNumbers) {
  const test::Scratch scratch;
  const std::string arm =
      "processor\t: 0\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\n";
  EXPECT_EQ(processor_in(scratch.write("plain", arm)), "ARM, CPU implementer 0x41, CPU part 0xd08");
  EXPECT_EQ(processor_in(scratch.write("named", arm + "model name\t: FT-2000/4\n")), "FT-2000/4");
}

}  // namespace
}  // namespace iriseval::hosting
