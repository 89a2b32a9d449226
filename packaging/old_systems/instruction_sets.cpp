// All that irisrec.so uses of libhwy, which Debian has only as a shared library. The sandbox and a station
// get irisrec.so alone, on systems that have no Highway.
#include <hwy/targets.h>
#include <sys/auxv.h>

#include <cstdint>

namespace hwy {

std::int64_t SupportedTargets() {
  std::int64_t targets = HWY_ENABLED_BASELINE;
#if HWY_ARCH_X86
  if (!__builtin_cpu_supports("ssse3")) return targets;
  targets |= HWY_SSSE3;
  if (!__builtin_cpu_supports("x86-64-v2") || !__builtin_cpu_supports("aes") ||
      !__builtin_cpu_supports("pclmul"))
    return targets;
  targets |= HWY_SSE4;
  if (__builtin_cpu_supports("x86-64-v3")) targets |= HWY_AVX2;
  if (!__builtin_cpu_supports("x86-64-v4")) return targets;
  targets |= HWY_AVX3;
  if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
      __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("vpclmulqdq") &&
      __builtin_cpu_supports("vaes"))
    targets |= HWY_AVX3_DL;
#elif HWY_ARCH_ARM_A64
  if ((::getauxval(AT_HWCAP) & HWCAP_SVE) != 0) targets |= HWY_SVE;
  if ((::getauxval(AT_HWCAP2) & HWCAP2_SVEAES) != 0) targets |= HWY_SVE2;
#endif
  return targets;
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy
