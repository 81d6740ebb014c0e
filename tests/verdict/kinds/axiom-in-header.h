/*@ axiomatic Weights { logic integer weight(integer x) reads \nothing; axiom same: \forall integer x; weight(x) == x; } */
