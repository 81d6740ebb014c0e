open Cil_types
module Table = Cil_datatype.Stmt.Hashtbl

let annotated test stmt = List.exists (fun a -> test a.annot_content) (Annotations.code_annot stmt)

(* A variant under a relation of the user's proves nothing unless that relation is well founded. *)
let has_variant = annotated (function AVariant (_, None) -> true | _ -> false)
let has_loop_assigns = annotated (function AAssigns (_, Writes _) -> true | _ -> false)

(* A depth-first walk: the statements reached, and those that a cycle returns to. *)
let explore ?(goes_on = fun _ -> true) kf =
  let finished = Table.create 64 and cycle_heads = ref [] in
  let rec walk stmt =
    match Table.find_opt finished stmt with
    | Some true -> ()
    | Some false -> if not (List.memq stmt !cycle_heads) then cycle_heads := stmt :: !cycle_heads
    | None ->
      Table.replace finished stmt false;
      if goes_on stmt then List.iter walk stmt.succs;
      Table.replace finished stmt true
  in
  walk (Kernel_function.find_first_stmt kf);
  (Table.mem finished, List.rev !cycle_heads)

let is_reached ~goes_on kf = fst (explore ~goes_on kf)
let has_cycle kf = snd (explore kf) != []

let unbounded kf head =
  match head.skind with
  | Loop _ ->
    if has_variant head then None else Some (Finding.at kf head ~subject:(Show.stmt head) Loop_without_variant)
  | _ -> Some (Finding.at kf head ~subject:(Printed_function.digest kf) Goto_cycle)

let unbounded_recursion ~group kf =
  match (group, (Compat.written_spec kf).spec_variant) with
  | [], _ | _, Some (_, None) -> []
  | _ ->
    let detail = String.concat ", " (List.map Funcs.name group) and v = Kernel_function.get_vi kf in
    [
      Finding.make ~owner:kf ~detail ~subject:(Printed_function.digest kf) Recursion_without_decreases (Funcs.loc kf)
        (Show.prototype v);
    ]

let findings ~group kf =
  List.filter_map (unbounded kf) (snd (explore kf)) @ unbounded_recursion ~group kf
