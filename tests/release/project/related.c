int order(int a, int b) { return a < b ? -1 : a > b; }
/*@ relational opposite: \forall int a, b; \callpure(order, a, b) == -\callpure(order, b, a); */
