// expect: ANALYSIS_ONLY_CODE
// function: f
#include "analysis-only-header.h"
/*@ assigns \nothing; ensures \result == 2; */
int f(void) { return SCALE; }
