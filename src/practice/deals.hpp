// Include practice/drills.hpp in place of this header.
#pragma once

#include "practice/drills.hpp"
