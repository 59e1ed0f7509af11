export interface VariableDefinition {
  value: string;
  description?: string;
}
