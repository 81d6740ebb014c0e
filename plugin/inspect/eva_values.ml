open Cil_types

let most_cells = 24

let rec cells lval =
  let below offset = cells (Cil.addOffsetLval offset lval) in
  match Compat.shape (Cil.typeOfLval lval) with
  | Comp comp ->
    Basics.take most_cells
      (List.concat_map (fun f -> below (Field (f, NoOffset))) (Option.value comp.cfields ~default:[]))
  | Array (_, size) ->
    let length =
      match Option.bind size (fun e -> Cil.constFoldToInt e) with
      | Some n -> Z.to_int (Z.min n (Z.of_int most_cells))
      | None -> 1
    in
    Basics.take most_cells
      (List.concat (List.init length (fun i -> below (Index (Cil.integer ~loc:Compat.unknown_loc i, NoOffset)))))
  | _ -> [ lval ]

let scalars e = match e.enode with Lval lval -> List.map Operands.of_lval (cells lval) | _ -> [ e ]

let evaluate request e =
  match e.enode with Lval lval -> Eva.Results.eval_lval lval request | _ -> Eva.Results.eval_exp e request

(* Eva writes the whole range of a type as [--..--], and pointers with offsets in bytes. *)
let text request e =
  let value = Eva.Results.as_cvalue_or_uninitialized (evaluate request e) in
  if Cvalue.V_Or_Uninitialized.is_bottom value then "none: reading it is a runtime error"
  else
    let printed = Show.with_printer (Cvalue.V_Or_Uninitialized.pretty_typ (Some (Cil.typeOf e))) value in
    Str.global_replace (Str.regexp_string "[--..--]") "any" printed

let of_expressions ?(label = Plain_c.exp) request expressions =
  let describe e = Wire.obj [ ("expr", Wire.string (label e)); ("value", Wire.string (text request e)) ] in
  Wire.list describe (Basics.unique_by Show.exp (List.concat_map scalars expressions))

let alarms request e =
  let describe alarm = Alarms.get_name alarm ^ ": " ^ Show.predicate (Alarms.create_predicate alarm) in
  Basics.unique_by Fun.id
    (List.concat_map (fun e -> List.map describe (Eva.Results.alarms (Eva.Results.eval_exp e request))) (scalars e))
