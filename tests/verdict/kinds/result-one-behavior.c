// expect: RESULT_UNCONSTRAINED
enum light { RED, AMBER, GREEN };
/*@ assigns \nothing;
    behavior stop: assumes t < 0; ensures \result == RED;
    behavior go: assumes t >= 0; ensures \result \in { AMBER, GREEN };
    complete behaviors; */
enum light show(int t) { return t < 0 ? RED : AMBER; }
