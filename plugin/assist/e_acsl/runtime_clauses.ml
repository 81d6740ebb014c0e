open Cil_types

type subject = Holds of predicate | Measure of term | Unchecked
type clause = { owner : kernel_function option; described : Clause.t; subject : subject }

let subject : Property.t -> subject option = function
  | IPPredicate { ip_kind = PKAssumes _; _ } -> None
  | IPPredicate { ip_kind = PKRequires _ | PKEnsures (_, Normal); ip_pred; _ } ->
    Some (Holds ip_pred.ip_content.tp_statement)
  | IPCodeAnnot { ica_ca = { annot_content = AAssert (_, p) | AInvariant (_, _, p); _ }; _ } ->
    Some (Holds p.tp_statement)
  | IPDecrease { id_variant = measure, _; _ } -> Some (Measure measure)
  | IPPredicate _ | IPAssigns _ | IPAllocation _ | IPExtended _ -> Some Unchecked
  | _ -> None

let of_function kf =
  let clause property =
    Option.map (fun subject -> { owner = Some kf; described = Clause.describe property; subject }) (subject property)
  in
  List.filter_map clause (Clause.of_function kf)

let of_global annotation =
  let clause property = { owner = None; described = Clause.describe property; subject = Unchecked } in
  match annotation with
  | Dlemma _ | Dinvariant _ | Dtype_annot _ | Dextended _ ->
    List.map clause (Property.ip_of_global_annotation annotation)
  | _ -> []

let tag index = Printf.sprintf "__clause_%d_" index

let rename clauses =
  let tagged pick = List.concat (List.mapi (fun index clause -> pick (tag index) clause.subject) clauses) in
  let predicates = tagged (fun tag -> function Holds p -> [ (p, tag) ] | _ -> []) in
  let measures = tagged (fun tag -> function Measure t -> [ (t, tag) ] | _ -> []) in
  let visitor =
    object
      inherit Visitor.frama_c_inplace

      method! vpredicate p =
        match List.assq_opt p predicates with
        | Some tag -> Cil.ChangeTo { p with pred_name = [ tag ] }
        | None -> Cil.SkipChildren

      method! vterm t =
        match List.assq_opt t measures with
        | Some tag -> Cil.ChangeTo { t with term_name = [ tag ] }
        | None -> Cil.SkipChildren
    end
  in
  Visitor.visitFramacFileSameGlobals visitor (Ast.get ())

let remove_extensions kernel_functions =
  let removals = Queue.create () in
  let later removal = Queue.add removal removals in
  let in_contract kf behavior =
    Annotations.iter_extended
      (fun emitter extension -> later (fun () -> Annotations.remove_extended emitter kf extension))
      kf behavior.b_name
  in
  List.iter (fun kf -> List.iter (in_contract kf) (Compat.written_spec kf).spec_behavior) kernel_functions;
  Annotations.iter_all_code_annot (fun stmt emitter annotation ->
      match annotation.annot_content with
      | AExtended _ -> later (fun () -> Annotations.remove_code_annot emitter stmt annotation)
      | _ -> ());
  Annotations.iter_global (fun emitter -> function
      | Dextended _ as annotation -> later (fun () -> Annotations.remove_global emitter annotation)
      | _ -> ());
  Queue.iter (fun removal -> removal ()) removals

type tagged = { tag : string option; owner : kernel_function option; described : Clause.t }

let tagged index ({ owner; described; subject } : clause) =
  { tag = (match subject with Unchecked -> None | Holds _ | Measure _ -> Some (tag index)); owner; described }

let tag_all ~kernel_functions =
  let clauses =
    List.concat_map of_function kernel_functions @ List.concat_map of_global (Funcs.user_annotations ())
  in
  rename clauses;
  remove_extensions kernel_functions;
  List.mapi tagged clauses
