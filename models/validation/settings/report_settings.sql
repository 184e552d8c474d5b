select {{ setting_columns(model) }}
