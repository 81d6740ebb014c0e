type function_ = {
  name : string;
  own : string;
  contract : string;
  whole : string;
  has_body : bool;
  has_contract : bool;
  is_ghost : bool;
  callees : string list;
}

type t = { theory : string; functions : function_ list; groups : string list list }

let compute () =
  let theory = Fingerprint.theory () and groups = Calls.groups (Funcs.user_code ()) in
  let is_own kf = not (Funcs.is_libc kf || Funcs.is_generated kf) in
  let whole = Fingerprint.normal ~theory ~helpers:Advisor.advice.helpers in
  let describe kf =
    {
      name = Funcs.name kf;
      own = Fingerprint.own kf;
      contract = Fingerprint.contract kf;
      whole = whole kf;
      has_body = Funcs.is_user_code kf;
      has_contract = not (Cil.is_empty_funspec (Compat.written_spec kf));
      is_ghost = (Kernel_function.get_vi kf).vghost;
      callees = List.map Funcs.name (List.filter is_own (Calls.callees kf));
    }
  in
  let provable group = List.map Funcs.name (List.filter (fun kf -> is_own kf && Funcs.is_user_code kf) group) in
  {
    theory;
    functions = List.map describe (List.filter is_own (List.concat groups));
    groups = List.filter (( <> ) []) (List.map provable groups);
  }
