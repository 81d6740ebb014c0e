open Wire

let reply ({ theory; functions; groups } : Standing.t) =
  let member (f : Standing.function_) =
    ( f.name,
      obj
        [
          ("own", string f.own);
          ("contract", string f.contract);
          ("whole", string f.whole);
          ("has_body", bool f.has_body);
          ("has_contract", bool f.has_contract);
          ("is_ghost", bool f.is_ghost);
          ("callees", strings f.callees);
        ] )
  in
  obj [ ("theory", string theory); ("functions", obj (List.map member functions)); ("groups", list strings groups) ]
