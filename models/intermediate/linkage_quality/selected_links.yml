models:
  - name: selected_links
    description: >
      One row per admission with a best candidate under the selected method, accepted or not. This
      is the method-neutral boundary: whatever follows linkage reads its links here.
