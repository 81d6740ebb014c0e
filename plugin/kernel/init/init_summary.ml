open Cil_types

type t = {
  reads : Parts.t list;
  reads_loaded : string list;
  writes : Parts.t list;
  keeps : Parts.t list;
  points_to : Parts.t list;
  result : Parts.step list list;
}

let pointers kf =
  let pointer v = match Compat.shape v.vtype with Ptr cell -> Some (v, cell) | _ -> None in
  List.filter_map pointer (Kernel_function.get_formals kf)

let worst kf =
  let blocks = if (not (Funcs.is_libc kf)) && Heap_effects.may_allocate kf then [ Parts.somewhere_in Heap ] else [] in
  let pointees = List.map (fun (v, _) -> Parts.somewhere_in (Pointee v)) (pointers kf)
  and structures = List.filter (fun v -> Layout.is_aggregate v.vtype) (Kernel_function.get_formals kf) in
  {
    reads = pointees @ List.map (fun v -> Parts.all_of (Variable v)) structures;
    reads_loaded = Parts.kinds Compat.void_type;
    writes = [];
    keeps = blocks @ pointees;
    points_to = (Parts.somewhere_in Loaded :: blocks) @ pointees;
    result = (if Layout.is_aggregate (Kernel_function.get_return_type kf) then [] else [ [] ]);
  }

let is_whole = List.exists (function [] -> true | _ :: _ -> false)
