open Cil_types

let toplevel visitor p =
  let tp_statement = Cil.visitCilPredicate visitor p.tp_statement in
  if tp_statement == p.tp_statement then p else { p with tp_statement }

let keep_description handle property =
  let described = Clause.describe property in
  Clause.redescribe handle (fun _ -> described)

let map_contract change kf =
  let restate ~property ~remove ~add (emitter, p) =
    let ip_content = change (property p) p.ip_content in
    if ip_content != p.ip_content then (
      keep_description (Predicate p) (property p);
      remove emitter p;
      add emitter { p with ip_content })
  in
  let all fold = fold (fun emitter clause found -> (emitter, clause) :: found) [] in
  let of_behavior b =
    let behavior = b.b_name in
    let requires =
      restate ~property:(Property.ip_of_requires kf Kglobal b)
        ~remove:(fun e -> Annotations.remove_requires e kf)
        ~add:(fun e p -> Annotations.add_requires e kf ~behavior [ p ])
    and assumes =
      restate ~property:(Property.ip_of_assumes kf Kglobal b)
        ~remove:(fun e -> Annotations.remove_assumes e kf)
        ~add:(fun e p -> Annotations.add_assumes e kf ~behavior [ p ])
    and ensures (emitter, ((kind, p) as clause)) =
      restate
        ~property:(fun _ -> Property.ip_of_ensures kf Kglobal b clause)
        ~remove:(fun e _ -> Annotations.remove_ensures e kf clause)
        ~add:(fun e p -> Annotations.add_ensures e kf ~behavior [ (kind, p) ])
        (emitter, p)
    in
    List.iter requires (all (fun f -> Annotations.fold_requires f kf behavior));
    List.iter assumes (all (fun f -> Annotations.fold_assumes f kf behavior));
    List.iter ensures (all (fun f -> Annotations.fold_ensures f kf behavior))
  in
  List.iter of_behavior (Funcs.behaviors kf);
  List.iter
    (restate ~property:(Property.ip_of_terminates kf Kglobal)
       ~remove:(fun e _ -> Annotations.remove_terminates e kf)
       ~add:(fun e p -> Annotations.add_terminates e kf p))
    (all (fun f -> Annotations.fold_terminates f kf))

let annotation kf stmt old annot_content =
  let emitter = Annotations.emitter_of_code_annot old stmt in
  List.iter (keep_description (Annotation old)) (Basics.take 1 (Property.ip_of_code_annot kf stmt old));
  Annotations.remove_code_annot emitter ~kf stmt old;
  Annotations.add_code_annot ~keep_empty:false emitter ~kf stmt { old with annot_content }

(* All of a statement's are put back, to keep their order. *)
let map_body change kf =
  let restate (stmt, old) =
    match old.annot_content with
    | AAssert (behaviors, p) -> annotation kf stmt old (AAssert (behaviors, change stmt old p))
    | AInvariant (behaviors, is_loop, p) -> annotation kf stmt old (AInvariant (behaviors, is_loop, change stmt old p))
    | _ -> ()
  in
  List.iter restate (Funcs.code_annotations kf)

let definition visitor info =
  let case (name, labels, types, p) = (name, labels, types, Cil.visitCilPredicate visitor p) in
  match info.l_body with
  | LBpred p -> info.l_body <- LBpred (Cil.visitCilPredicate visitor p)
  | LBterm t -> info.l_body <- LBterm (Cil.visitCilTerm visitor t)
  | LBinductive cases -> info.l_body <- LBinductive (List.map case cases)
  | LBnone | LBreads _ -> ()

(* WP reads the lemmas once, before any function. *)
let map_facts change =
  let has_changed = ref false in
  let lemmas =
    object
      inherit Visitor.frama_c_inplace
      method! vglob_aux = function GAnnot _ -> Cil.DoChildren | _ -> Cil.SkipChildren

      method! vannotation =
        function
        | Dlemma (name, labels, types, p, attributes, loc) ->
          let restated = change name p in
          if restated == p then Cil.SkipChildren
          else (
            has_changed := true;
            Cil.ChangeTo (Dlemma (name, labels, types, restated, attributes, loc)))
        | other -> if List.length (Compat.nested_annotations other) > 0 then Cil.DoChildren else Cil.SkipChildren
    end
  in
  let file = Ast.get () in
  let of_global = function GAnnot _ as g -> Visitor.visitFramacGlobal lemmas g | g -> [ g ] in
  file.globals <- List.concat_map of_global file.globals;
  if !has_changed then
    List.iter
      (fun name -> (State.private_ops (State.get name)).clear (Project.current ()))
      [ "Wp.LogicUsage.Database"; "LogicUsage.compute" ]

let contract visitor = map_contract (fun _ -> toplevel visitor)
let facts visitor = map_facts (fun _ -> toplevel visitor)

let body ?(only = fun _ _ -> true) visitor =
  map_body (fun stmt annotation p -> if only stmt annotation then toplevel visitor p else p)
