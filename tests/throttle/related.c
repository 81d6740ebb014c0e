int order(int a, int b) { return a < b ? -1 : a > b; }

/*@ relational transitive: \forall int a, b, c;
      \callpure(order, a, b) > 0 && \callpure(order, b, c) > 0 ==> \callpure(order, a, c) > 0; */
