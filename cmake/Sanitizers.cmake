# With IRISEVAL_SANITIZE, which needs Clang, everything is built under AddressSanitizer and
# UndefinedBehaviorSanitizer, and the first error ends the program.

if(IRISEVAL_SANITIZE)
  add_compile_options(-gline-tables-only -gdwarf-4 -fsanitize=address,undefined -fno-sanitize-recover=all)
  # Clang finds fault with what libstdc++ 12 uses inside itself.
  add_compile_options(-Wno-deprecated-declarations)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# For what shares a process with a vendor's library, runs in the sandbox, or misbehaves on purpose.
function(iriseval_never_sanitize target)
  if(IRISEVAL_SANITIZE)
    target_compile_options(${target} PRIVATE -O2 -fno-sanitize=all)
    target_link_options(${target} PRIVATE -fno-sanitize=all)
  endif()
endfunction()
