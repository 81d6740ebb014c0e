open Cil_types

type step = { owner : string; place : Place.t option; text : string; values : (string * string) list }

let most_steps = 8

let news ~inputs values =
  let is_news (name, text) = name <> text && not (List.mem (name, text) inputs) in
  Basics.take 8 (List.filter is_news (Basics.unique_by fst values))

(* The scalars that the statement names, read on a copy of the run. *)
let values_at (run : Run_state.t) store (frame : Run_state.frame) =
  let is_named ((host, _) as lval) =
    let is_temporary v = v.vtemp || Basics.starts_with ~prefix:"__" v.vname in
    (not (List.exists is_temporary (Walk.variables (Walk.exp (Cil.dummy_exp (Lval lval))))))
    &&
    match (host, Compat.shape (Cil.typeOfLval lval)) with _, (Int _ | Enum _ | Float _ | Ptr _) -> true | _ -> false
  in
  let value lval =
    let read apart =
      Acsl_numbers.of_datum (Cil.typeOfLval lval) (C_run.value (Cil.dummy_exp (Lval lval)) apart frame)
    in
    let there =
      { run with settings = { run.settings with is_elastic = false }; path = { run.path with store }; fuel = 1000 }
    in
    match Run_state.quietly there read with
    | Some value -> Option.map (fun text -> (Code_text.lval lval, text)) (Value_text.of_term value)
    | None | (exception (Run_state.Out_of_fuel | Z.Overflow)) -> None
  in
  let addresses = match frame.at.skind with Instr (Set (lval, _, _)) -> [ Walk.address lval ] | _ -> [] in
  let read = Walk.all (addresses @ List.map Walk.exp (Stmts.evaluated frame.at)) in
  let lvalues =
    List.filter_map (fun e -> match e.enode with Lval lval -> Some lval | _ -> None) (Walk.evaluated read)
  in
  news ~inputs:[] (List.filter_map value (List.filter is_named lvalues))

let of_breach run (breach : Run_state.breach) =
  let step (frame : Run_state.frame) =
    let values = values_at run breach.store frame in
    {
      owner = Funcs.name frame.kf;
      place = Place.of_loc (Stmts.loc frame.at);
      text = Stmts.head (Unsequenced.consumer frame.at);
      values;
    }
  in
  List.rev_map step (Basics.take most_steps breach.calls)
