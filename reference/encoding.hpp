#pragma once

#include "reference/iris_code.hpp"
#include "reference/unrolling.hpp"

namespace iriseval::reference {

// `texture` is as texture_of gives it.
IrisCode code_of(const Plane& texture);

// Refuses only an iris with next to nothing to show. One with little gives a code that scores near chance.
OrRefusal<IrisCode> encode(const UnrolledIris& iris);

}  // namespace iriseval::reference
