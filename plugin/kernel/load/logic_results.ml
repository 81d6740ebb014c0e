open Cil_types

let is_real typ = match Logic_const.unroll_ltdef typ with Lreal -> true | _ -> false

let rec in_annotation = function
  | Dfun_or_pred (({ l_type = Some result; l_body = LBterm body; _ } as info), _)
    when is_real result && not (is_real body.term_type) ->
    info.l_body <- LBterm (Logic_utils.numeric_coerce Lreal body)
  | other -> List.iter in_annotation (Compat.nested_annotations other)

let convert () = List.iter in_annotation (Funcs.user_annotations ())
