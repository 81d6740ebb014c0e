open Why3

(* WP may assume that a logic function's value fits its C type, for every memory and every list. Nothing bounds the
   cells of those, so that contradicts a definition such as [a[i]]. *)
let is_doubtful_typing name =
  let is_free (info : Cil_types.logic_info) =
    info.l_labels = [] && match info.l_body with LBnone | LBreads _ -> true | _ -> false
  in
  Basics.starts_with ~prefix:"Q_TL_" name
  &&
  let all = Logic_env.find_all_logic_functions (Str.string_after name 5) in
  all == [] || not (List.for_all is_free all)

(* A real just beyond the greatest float rounds to that float, and a NaN has neither sign. *)
let false_of_floats =
  Str.regexp {|\(to_f\(32\|64\)_\(plus\|minus\)_infinity\|\(positive\|negative\)_f\(32\|64\)_sign\)$|}

(* WP converts between widths by way of a real, and both zeros are the same real. *)
let unless_zero (conversion : Term.term) =
  match conversion.t_node with
  | Tquant (Tforall, quantified) -> (
      match Term.t_open_quant quantified with
      | bound, triggers, ({ t_node = Tapp (_, [ { t_node = Tapp (_, [ real ]); _ }; _ ]); _ } as equality) ->
        Term.t_forall_close bound triggers (Term.t_implies (Term.t_neq real (Term.t_real_const BigInt.zero)) equality)
      | _ -> Term.t_true)
  | _ -> Term.t_true

let mended (decl : Decl.decl) =
  match decl.d_node with
  | Dprop (Paxiom, ({ pr_name = { id_string = name; _ } } as symbol), formula) ->
    if is_doubtful_typing name || Str.string_match false_of_floats name 0 then Some []
    else if name = "f32_to_f64" || name = "f64_to_f32" then
      Some [ Decl.create_prop_decl Paxiom symbol (unless_zero formula) ]
    else None
  | _ -> None

let transformation = Trans.decl (fun decl -> Option.value (mended decl) ~default:[ decl ]) None

let mend task =
  if List.exists (fun decl -> Option.is_some (mended decl)) (Task.task_decls task) then Trans.apply transformation task
  else task
