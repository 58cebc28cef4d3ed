/** What a run's lines say of its plan. */
export class PlanFacts {}
